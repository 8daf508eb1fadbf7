// What a docked panel does by itself: it opens, folds, and keeps the step in progress in view.

import { scrollToRow } from "./focus.js";
import { nearestDrawn } from "./scroll.js";
import type { Frame, Session } from "./session.js";

/** In a window lower than this many pixels, an open list would leave too little of the chat. */
const SHORT_WINDOW = 420;

const has = ({ host }: Session, selector: string) => Boolean(host.root.querySelector(selector));

/**
 * Whether the agent works, or the plan has changed since it was first shown. A plan at rest arrives after the app
 * has scrolled to its last message, which an open list would cover.
 */
function isMoving(session: Session, { snapshot, loaded, activity }: Frame): boolean {
  if (loaded && session.plan.status().sync !== "connecting") session.firstShown ??= snapshot;
  return activity === "working" || snapshot !== (session.firstShown ?? snapshot);
}

/** Whether the list is open, as long as the user has neither opened nor folded it. */
export function opensByItself(session: Session, frame: Frame): boolean {
  const { hasText } = session.memory;
  const needed = frame.summary.done < frame.summary.total || hasText;
  if (!session.open) return (isMoving(session, frame) || hasText) && needed && innerHeight >= SHORT_WINDOW;
  // Focus on the box itself does not count. It lands there when Continue goes, and no fold takes it away.
  return needed || has(session, ".panel:hover,.panel :focus,:popover-open");
}

/** The header does not count: the pointer and the focus rest there after Continue. */
const isAtWork = (session: Session) =>
  has(session, ".list:is(:hover,:focus-within),.composer:focus-within,:popover-open,[data-dragged]");

/** A row that is taller than the list is in view when it fills it. A scroll position is off by up to a pixel. */
function isInView(row: Element, list: Element): boolean {
  const [inner, outer] = [row.getBoundingClientRect(), list.getBoundingClientRect()];
  return inner.top > outer.top - 1 && inner.top + Math.min(inner.height, outer.height) < outer.bottom + 1;
}

/** Follows the agent down the list, as a transcript follows its last message. */
export class Follower {
  #list?: Element | null;
  #row?: Element | null;
  /** Where the last drawing left the list. */
  #scrollTop?: number;
  #scrolledAway = false;
  #wasWorking = false;

  /** Call it before drawing. Scrolling the step out of view stops the following, and scrolling back resumes it. */
  noteScroll(): void {
    const [list, row] = [this.#list, this.#row];
    if (list && row && list.scrollTop !== this.#scrollTop) this.#scrolledAway = !isInView(row, list);
  }

  /** Call it after drawing. */
  follow(session: Session, { summary, activity }: Frame): void {
    const list = session.host.root.querySelector(".list");
    // Between two steps the header names none.
    const row = nearestDrawn(session, summary.subject?.id ?? session.plan.status().next ?? "");
    const working = activity === "working";
    const turnBegan = working && !this.#wasWorking;
    if (turnBegan || list !== this.#list) this.#scrolledAway = false;
    if (list && row && !this.#scrolledAway && !isAtWork(session) && !isInView(row, list)) {
      scrollToRow(row, Math.max(0, (list.clientHeight - row.clientHeight) / 3));
    }
    this.#list = list;
    this.#row = row;
    this.#scrollTop = list?.scrollTop;
    this.#wasWorking = working;
  }
}
