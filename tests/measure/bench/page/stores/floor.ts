// One bare add() for a change, and one bare read for the whole plan.

import { type Kept, stepsOf, type Task } from "../workload.js";
import { openLog } from "./log.js";

export async function create(name: string, tasks: readonly Task[]): Promise<Kept> {
  await (await openLog(name)).append(JSON.stringify(tasks));
  return open(name);
}

export async function open(name: string): Promise<Kept> {
  const log = await openLog<string>(name);
  const [tasks, ...changes] = (await log.read()).map((text) => JSON.parse(text));
  const statuses = new Map<string, string>(changes);
  for (const step of stepsOf(tasks)) Object.assign(step, { status: statuses.get(step.id) ?? step.status });
  return { tasks: () => tasks, setStatus: (id, status) => log.append(JSON.stringify([id, status])) };
}
