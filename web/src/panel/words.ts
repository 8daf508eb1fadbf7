import type { RefusedChange } from "../model/types.js";

/** Texts of the user's that belong to one item or task, and did not get there. */
export interface Words extends Pick<RefusedChange, "kept" | "note" | "group" | "after"> {
  readonly id: string;
  /** It names them. With `note`, it also makes an item of the user's again. */
  readonly title: string;
  /** All that is written to an item that is still there. */
  readonly lost: NonNullable<RefusedChange["lost"]>;
}

/** A stored entry may lack `lost`. The texts that `kept` speaks of then stand for it. */
export function wordsOf(change: RefusedChange): Words | undefined {
  const { kept, id = "", title = "", note } = change;
  if (!kept) return undefined;
  const spokenOf =
    kept === "comment" ? { userNote: note } : { title, note: kept === "item" ? note : undefined };
  return { ...change, id, title, lost: change.lost ?? spokenOf };
}
