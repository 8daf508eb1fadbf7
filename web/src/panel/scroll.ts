import { groupOf } from "./entries.js";
import { rowOf, scrollToRow } from "./focus.js";
import type { Session } from "./session.js";

/** The first row that begins at or below `top`. It enters no chunk above, whose rows may overflow its guessed height. */
function firstRowFrom(parent: Element, top: number): Element | undefined {
  for (const child of parent.children) {
    const box = child.getBoundingClientRect();
    if (box.bottom <= top) continue;
    const row = child.matches(".row[id]") ? box.top >= top && child : firstRowFrom(child, top);
    if (row) return row;
  }
  return undefined;
}

/**
 * Scroll anchoring: Safari has none, and Firefox's misses a change within a chunk. The function returned scrolls
 * the top row in view back to where it was, after rows above it came, went or folded.
 */
export function holdScroll(root: ShadowRoot): () => void {
  const list = root.querySelector(".list");
  const row = list && list.scrollTop > 0 && firstRowFrom(list, list.getBoundingClientRect().top);
  if (!list || !row) return () => {};
  const place = () => row.getBoundingClientRect().top - list.getBoundingClientRect().top;
  const before = place();
  return () => {
    // Setting it, even to what it is, would stop a fling.
    if (row.isConnected && place() !== before) list.scrollTop += place() - before;
  };
}

const placeOf = ({ memory, folds }: Session) => memory.places[folds ? "compact" : "full"];

/** Call it when the list scrolls. By the time that it has gone, its position has too. */
export function notePlace(session: Session, list: Element): void {
  const { top } = list.getBoundingClientRect();
  const row = list.scrollTop > 0 ? firstRowFrom(list, top) : undefined;
  Object.assign(placeOf(session), { row: row?.id, offset: row && row.getBoundingClientRect().top - top });
}

const drawnLists = new WeakSet<Element>();

/**
 * Call it after drawing. A list that has just appeared goes back to where it was. A compact panel's goes to what
 * its strip is about, unless that is still what it was about when the user left.
 */
export function restorePlace(session: Session, subject: string | undefined): void {
  const { root } = session.host;
  const list = root.querySelector(".list");
  if (!list) return;
  const place = placeOf(session);
  const target = session.folds && subject && subject !== place.subject && nearestDrawn(session, subject);
  place.subject = subject;
  if (drawnLists.has(list)) return;
  drawnLists.add(list);
  const left = place.row && root.getElementById(place.row);
  const isBelow = (row: Element) => row.getBoundingClientRect().bottom > list.getBoundingClientRect().bottom;
  if (target && isBelow(target)) scrollToRow(target, list.clientHeight / 3);
  else if (!target && left) scrollToRow(left, place.offset ?? 0);
  else notePlace(session, list);
}

/** An item's row, or its group's if that is folded. */
export const nearestDrawn = ({ host, plan }: Session, id: string) =>
  rowOf(host.root, id) ?? rowOf(host.root, groupOf(plan.snapshot(), id)?.id ?? "");
