// What the user has changed in a plan, told from two snapshots of it.

import type { Item, Snapshot } from "chatplan";
import { isOpen, itemsOf } from "./entries.js";

export interface Edit {
  /** Those that call for work have the names of the panel's reasons. */
  readonly kind:
    | "added"
    | "approved"
    | "answered"
    | "sent_back"
    | "removed"
    | "ticked"
    | "reworded"
    | "commented";
  /** An item's, or an approved task's. */
  readonly id: string;
  readonly title: string;
}

/** It takes every removal and rewording for the user's, which holds beside the tour, since that makes none. */
export function editsBetween(before: Snapshot, after: Snapshot): Edit[] {
  const edits: Edit[] = [];
  const unmatched = new Map(itemsOf(before).map((item) => [item.id, item]));
  for (const item of itemsOf(after)) {
    const kind = changeIn(unmatched.get(item.id), item);
    if (kind) edits.push({ kind, id: item.id, title: item.title });
    unmatched.delete(item.id);
  }
  for (const { id, title } of unmatched.values()) edits.push({ kind: "removed", id, title });

  const heldBefore = new Set(before.groups.filter(({ held }) => held).map(({ id }) => id));
  for (const { id, title, held } of after.groups) {
    if (heldBefore.has(id) && !held) edits.push({ kind: "approved", id, title });
  }
  return edits;
}

function changeIn(before: Item | undefined, after: Item): Edit["kind"] | undefined {
  if (!before) return after.origin === "user" || after.pinned ? "added" : undefined;
  // Only an agent's finish has a time.
  if (!isOpen(after)) return isOpen(before) && !after.finishedAt ? "ticked" : undefined;
  if (before.held && !after.held) return "approved";
  if (after.userNote && after.userNote !== before.userNote) {
    // A step that was in progress may have been both finished and sent back since.
    const reopened = before.status !== "pending" && after.status === "pending" && !after.held;
    if (reopened) return "sent_back";
    return before.blocked ? "answered" : "commented";
  }
  return after.title === before.title ? undefined : "reworded";
}
