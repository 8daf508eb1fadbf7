import type { Item } from "./types.js";

/** What one list of items comes to. */
export interface Tally {
  /** With the skipped ones. */
  done: number;
  skipped: number;
  total: number;
  active: Item[];
  blocked: Item[];
}

const tallies = new WeakMap<readonly Item[], Tally>();

/** Remembered by the list's identity, so a change to the plan counts only the list that it touched. */
export function tally(items: readonly Item[]): Tally {
  let sum = tallies.get(items);
  if (sum) return sum;
  sum = { done: 0, skipped: 0, total: items.length, active: [], blocked: [] };
  for (const item of items) {
    if (item.skipped) sum.skipped++;
    if (item.status === "done") sum.done++;
    else if (item.status === "in_progress") sum.active.push(item);
    else if (item.blocked) sum.blocked.push(item);
  }
  tallies.set(items, sum);
  return sum;
}
