import { move } from "./edits.js";
import type { Session } from "./session.js";

/** Within this many pixels of the list's edge, a drag scrolls it. */
const EDGE = 32;

/** What is dragged: an item's row, or a group with its steps. */
const ENTRY = ".chunk > *";

const rowsOf = (lane: Element) => [...lane.querySelectorAll<HTMLElement>(`:scope > ${ENTRY}`)];

function scrollAtEdge(list: Element, y: number): void {
  const { top, bottom } = list.getBoundingClientRect();
  list.scrollTop += (Math.max(0, y - bottom + EDGE) - Math.max(0, top + EDGE - y)) / 4;
}

/**
 * Draws `row` with its top at `y`, within the lane, and slides the rows that it has passed out of its way.
 * Gives how many places it has gone down. Offsets are used because they ignore the sliding.
 */
function carry(lane: HTMLElement, row: HTMLElement, y: number): number {
  const { offsetTop: restingTop, offsetHeight: height } = row;
  const depth = Math.max(0, Math.min(lane.offsetHeight - height, y - lane.getBoundingClientRect().top));
  const top = lane.offsetTop + depth;
  const ways = rowsOf(lane).map((other) => {
    const middle = other.offsetTop + other.offsetHeight / 2;
    const above = other.offsetTop < restingTop;
    const passed = other !== row && (above ? top < middle : top + height > middle);
    return { other, way: passed ? (above ? -1 : 1) : 0 };
  });
  for (const { other, way } of ways) other.style.translate = way ? `0 ${-way * height}px` : "";
  row.style.translate = `0 ${top - restingTop}px`;
  return ways.reduce((places, { way }) => places + way, 0);
}

function lift(lane: HTMLElement, row: HTMLElement, lifted: boolean): void {
  for (const element of [lane, row]) element.toggleAttribute("data-dragged", lifted);
  if (!lifted) for (const other of rowsOf(lane)) other.style.translate = "";
}

/** Follows a press on a row's grip, by mouse, pen or finger. Escape gives it up. */
export function drag(session: Session, id: string, press: PointerEvent): void {
  const grip = press.currentTarget as HTMLElement;
  const [row, lane, list] = [ENTRY, ".entries", ".list"].map((kind) => grip.closest<HTMLElement>(kind));
  if (press.button !== 0 || !row || !lane || !list || lane.hasAttribute("data-dragged")) return;
  press.preventDefault();
  grip.setPointerCapture(press.pointerId);

  const listeners = new AbortController();
  const options = { signal: listeners.signal, capture: true };
  let y = press.clientY;
  const heldAt = y - row.getBoundingClientRect().top;
  const cancel = () => {
    listeners.abort();
    lift(lane, row, false);
  };
  const follow = () => {
    if (options.signal.aborted) return;
    if (!row.isConnected) return cancel();
    if (y !== press.clientY) scrollAtEdge(list, y);
    carry(lane, row, y - heldAt);
    requestAnimationFrame(follow);
  };
  // The rows stay as they were dropped until the move is drawn, or has failed.
  const drop = () => {
    listeners.abort();
    const places = carry(lane, row, y - heldAt);
    move(session, id, places, cancel);
  };

  addEventListener("pointermove", (event) => (y = event.clientY), options);
  addEventListener("pointerup", drop, options);
  addEventListener("pointercancel", cancel, options);
  addEventListener("keydown", (event) => event.key === "Escape" && cancel(), options);
  lift(lane, row, true);
  follow();
}
