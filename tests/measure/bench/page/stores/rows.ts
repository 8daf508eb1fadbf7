import type { Step, Task } from "../workload.js";

export interface Rows {
  groups: Omit<Task, "todos">[];
  steps: (Step & { group: string })[];
}

/** The plan as two tables. */
export const toRows = (tasks: readonly Task[]): Rows => ({
  groups: tasks.map(({ id, title }) => ({ id, title })),
  steps: tasks.flatMap(({ id, todos }) => todos.map((step) => ({ ...step, group: id }))),
});

export function toTasks({ groups, steps }: Rows): Task[] {
  const tasks = new Map(groups.map((group) => [group.id, { ...group, todos: [] as Step[] }]));
  for (const step of steps) tasks.get(step.group)?.todos.push(step);
  return [...tasks.values()];
}
