import type { Item } from "chatplan";
import { type Call, isPlanCall, itemsOf, type Response } from "./transcript.js";

/** The items that a response ticked, or tried to. A tick that the engine refused is the model's claim all the same. */
export function tickedIn({ before, after, calls }: Response): Item[] {
  const finished = new Set(itemsOf(before).flatMap(({ id, status }) => (status === "done" ? id : [])));
  const stated = calls.filter(isPlanCall).flatMap(statedAsDone);
  return itemsOf(after).filter(({ id, title, status, skipped }) => {
    if (finished.has(id)) return false;
    return (status === "done" && !skipped) || stated.some((step) => step.id === id || step.title === title);
  });
}

interface Stated {
  id?: unknown;
  title?: unknown;
}

/** Finds the objects whose status is done, however deep they are in a call's arguments. */
function statedAsDone({ args }: Call): Stated[] {
  const found: Stated[] = [];
  try {
    JSON.parse(args, (_key, value) => {
      if (/^(done|completed?)$/i.test(value?.status)) found.push(value);
      return value;
    });
  } catch {
    // What the engine made of such arguments shows in the plan.
  }
  return found;
}
