import type { Group, Item, Snapshot } from "../model/types.js";

/** What a row shows. */
export type Entry = Item | Group;

/** An entry, and the list that it is in. A step that the user inserted is a step, whatever its origin. */
export type Located =
  | { kind: "group"; entry: Group; siblings: readonly Group[] }
  | { kind: "step" | "own"; entry: Item; siblings: readonly Item[] };

/** The group that has this id, or that holds the step with it. */
export const groupOf = ({ groups }: Snapshot, id: string): Group | undefined =>
  groups.find((group) => group.id === id || group.todos.some((step) => step.id === id));

export function locate(snapshot: Snapshot, id: string): Located | undefined {
  const group = groupOf(snapshot, id);
  if (group?.id === id) return { kind: "group", entry: group, siblings: snapshot.groups };
  const siblings = (group ?? snapshot).todos;
  const entry = siblings.find((item) => item.id === id);
  return entry && { kind: group ? "step" : "own", entry, siblings };
}
