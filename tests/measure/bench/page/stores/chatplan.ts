import { createPlans, indexedDbStorage, type Plan, type PlansOptions, type Result } from "chatplan";
import { check, type Kept, type Task } from "../workload.js";

export async function accepted(call: Promise<Result>): Promise<void> {
  const { ok, text } = await call;
  check(ok, text);
}

/** The arguments of `todo_write`. */
export const toGroups = (tasks: readonly Task[]) => ({
  groups: tasks.map(({ title, todos }) => ({ title, todos: todos.map(({ title }) => ({ title })) })),
});

export const plansIn = (name: string, options?: PlansOptions) =>
  createPlans({ storage: indexedDbStorage({ name }), wasm: "/plan.wasm", ...options });

export const keep = (plan: Plan): Kept => ({
  tasks: () => plan.snapshot().groups,
  setStatus: (id, status) => accepted(plan.call("todo_update", { id, status })),
});

export async function create(name: string, tasks: readonly Task[]): Promise<Kept> {
  const plan = plansIn(name).get(name);
  await accepted(plan.call("todo_write", toGroups(tasks)));
  return keep(plan);
}

export async function open(name: string): Promise<Kept> {
  const plan = plansIn(name).get(name);
  await plan.ready();
  return keep(plan);
}
