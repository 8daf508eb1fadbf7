import { MAX_NOTE } from "../../generated/limits.js";
import type { TurnCheck, TurnVerdict } from "../../model/turn.js";
import type { Item } from "../../model/types.js";

type Finding = boolean | string | undefined;

/**
 * The app's own test of whether an item is really done. `true` marks it as checked, a text refuses the finish and
 * says why, and `undefined` lets it finish unchecked. With `false`, or if it throws, the item stays open too.
 */
export type Check = (finish: { item: Item; signal: AbortSignal }) => Finding | Promise<Finding>;

/** It never rejects, and does not outlast the signal. */
export async function verdictOf(
  check: Check,
  { key, item }: TurnCheck,
  signal: AbortSignal,
): Promise<TurnVerdict> {
  let onAbort = () => {};
  const aborted = new Promise<false>((resolve) => {
    onAbort = () => resolve(false);
  });
  signal.addEventListener("abort", onAbort);
  try {
    return { key, ...resultOf(await Promise.race([aborted, check({ item, signal })])) };
  } catch (error) {
    // Its words may name the app's systems, so they go to the log, and not to the model.
    if (!signal.aborted) console.error("chatplan: the check failed to run.", error);
    return { key, result: "broken" };
  } finally {
    signal.removeEventListener("abort", onAbort);
  }
}

function resultOf(finding: Finding | null): Omit<TurnVerdict, "key"> {
  if (finding === undefined || finding === null) return { result: "unchecked" };
  if (typeof finding === "boolean") return { result: finding ? "passed" : "refused" };
  if (typeof finding === "string") return { result: "refused", text: finding.trim().slice(0, MAX_NOTE) };
  throw new TypeError("check must give true, a text or undefined.");
}
