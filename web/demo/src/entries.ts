import type { Group, Item, Snapshot } from "chatplan";

/** Every item in the plan's order: the tasks' steps, then the user's lane. */
export function itemsOf({ groups, todos }: Snapshot): Item[] {
  return [...groups.flatMap((group) => group.todos), ...todos];
}

/** An item in the user's lane has no task. */
export function taskOf({ groups }: Snapshot, id: string): Group | undefined {
  return groups.find((group) => group.todos.some((step) => step.id === id));
}

export function isOpen({ status }: Item | Group): boolean {
  return status !== "done";
}
