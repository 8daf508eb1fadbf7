export type Status = "pending" | "in_progress";

export interface Step {
  readonly id: string;
  readonly title: string;
  readonly status: string;
}

export interface Task {
  readonly id: string;
  readonly title: string;
  readonly todos: readonly Step[];
}

/** A plan in one of the stores. */
export interface Kept {
  /** The plan as an app would draw it. */
  tasks(): readonly Task[];
  /** Resolves when the change's transaction has completed. */
  setStatus(id: string, status: Status): Promise<unknown>;
}

/** What each file in stores/ exports. `name` is the database's. */
export interface Store {
  create(name: string, tasks: readonly Task[]): Promise<Kept>;
  open(name: string): Promise<Kept>;
}

export const loadStore = (name: string): Promise<Store> => import(`${location.origin}/stores/${name}.js`);

export function check(holds: unknown, what: string): asserts holds {
  if (!holds) throw new Error(`The work was not done: ${what}.`);
}

export const now = (): string => new Date().toISOString();

/** Open tasks of five steps, with the fields that chatplan keeps for each. Ids sort in plan order. */
export function makeTasks(items: number): Task[] {
  const id = (letter: string, index: number) => letter + String(index).padStart(5, "0");
  const times = { createdAt: now(), updatedAt: now() };
  return Array.from({ length: items / 5 }, (_, task) => ({
    id: id("g", task),
    title: `Fix the redirect on page ${task}`,
    todos: Array.from({ length: 5 }, (_, step) => ({
      id: id("s", task * 5 + step),
      title: `Reproduce case ${task * 5 + step} with a failing test`,
      status: "pending",
      origin: "agent",
      ...times,
    })),
  }));
}

export const stepsOf = (tasks: readonly Task[]): Step[] => tasks.flatMap(({ todos }) => todos);

/** Starts a step, pauses it, and goes on to another, far from it. */
export function* statusChanges(steps: readonly Step[]): Generator<[id: string, status: Status], never> {
  for (let at = 0; ; at = (at + 37) % steps.length) {
    const { id } = steps[at] as Step;
    yield [id, "in_progress"];
    yield [id, "pending"];
  }
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
