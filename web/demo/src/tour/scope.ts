// Which items the tour may work on. Whatever the user has not asked for stays as it is, so stopped work stays stopped.

import type { Item, Snapshot } from "chatplan";
import type { Edit } from "../edits.js";
import { isOpen, taskOf } from "../entries.js";
import { type Story, storyOf } from "./stories.js";

export function tasksOf(story: Story | undefined, plan: Snapshot): string[] {
  return plan.groups.filter((task) => story && storyOf(task) === story).map(({ id }) => id);
}

/** The ids of the tasks and items that an edit asks for. */
export function askedBy({ kind, id }: Pick<Edit, "kind" | "id">, plan: Snapshot): string[] {
  const task = taskOf(plan, id);
  switch (kind) {
    case "sent_back":
      return [id];
    case "added": {
      const waitsItsTurn = task?.todos.some((step) => step.id !== id && isOpen(step));
      return waitsItsTurn ? [] : [id];
    }
    case "approved":
    case "answered":
      // The step held up the rest of its story.
      return task ? [task.id, ...tasksOf(storyOf(task), plan)] : [id];
    default:
      return [];
  }
}

/** The items that the tour could start now, in order. `isAsked` gets the id of a task or of an item. */
export function freeItems(plan: Snapshot, isAsked: (id: string) => boolean): Item[] {
  const steps: Item[] = [];
  for (const task of plan.groups.filter(({ held }) => !held)) {
    const open = task.todos.filter(isOpen);
    const obstacle = open.find(({ held, blocked }) => held || blocked);
    const free = obstacle ? open.slice(0, open.indexOf(obstacle)) : open;
    steps.push(...free.filter(({ id }) => isAsked(task.id) || isAsked(id)));
    // Later tasks go on while a step is blocked, but they may build on one that is held.
    if (obstacle?.held && isAsked(task.id)) break;
  }
  const lane = plan.todos.filter((item) => isOpen(item) && !item.held && !item.blocked && isAsked(item.id));
  return [...steps, ...lane];
}
