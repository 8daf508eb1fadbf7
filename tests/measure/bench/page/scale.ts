import type { Plan, Plans } from "chatplan";
import { accepted, plansIn, toGroups } from "./stores/chatplan.js";
import { wasmMemory } from "./wasm-memory.js";
import { check, makeTasks, stepsOf, timed } from "./workload.js";

export { wasmMemory };

/** A plan of some size that is stored, and that size in each form that a plan can be made from. */
async function makeSample(items: number) {
  const [plans, groups] = [plansIn(`stored ${items}`), toGroups(makeTasks(items))];
  const plan = plans.get("chat");
  await accepted(plan.call("todo_write", groups));
  const sample = { groups, json: await plan.export("json"), markdown: await plan.export("markdown") };
  await plans.close();
  return sample;
}

type Sample = Awaited<ReturnType<typeof makeSample>>;

interface Operation {
  /** It works on the sample's stored plan. */
  stored?: true;
  /** Fills the database, in an engine of its own. */
  before?(plan: Plan, sample: Sample): Promise<void>;
  run(plan: Plan, sample: Sample): Promise<unknown>;
}

/** Each must leave the whole plan in the snapshot. */
const OPERATIONS: Record<string, Operation> = {
  todo_write: { run: (plan, { groups }) => accepted(plan.call("todo_write", groups)) },
  "Import, JSON": { run: (plan, { json }) => accepted(plan.import(json)) },
  "Import, Markdown": { run: (plan, { markdown }) => accepted(plan.import(markdown)) },
  "Rewind that brings back every item": {
    async before(plan, { groups }) {
      await accepted(plan.call("todo_write", groups));
      await accepted(plan.checkpoint("full"));
      await accepted(plan.call("todo_write", { groups: [] }));
    },
    run: (plan) => accepted(plan.rewind("full")),
  },
  "Opening, to show": { stored: true, run: (plan) => plan.ready() },
  "Opening, in the engine too": {
    stored: true,
    run: (plan) => accepted(plan.call("todo_list", { status: "done" })),
  },
};

export const operations = (): string[] => Object.keys(OPERATIONS);

const samples = new Map<number, Sample>();
let current: { plans: Plans; operation: Operation; sample: Sample; items: number } | undefined;

/** Leaves a new engine running that holds nothing. */
export async function prepare(title: string, items: number): Promise<void> {
  const operation = OPERATIONS[title] as Operation;
  const sample = samples.get(items) ?? (await makeSample(items));
  samples.set(items, sample);
  const name = operation.stored ? `stored ${items}` : crypto.randomUUID();
  const earlier = plansIn(name);
  await operation.before?.(earlier.get("chat"), sample);
  await earlier.close();
  const plans = plansIn(name);
  await Promise.all([plans.preload(), plans.list()]);
  current = { plans, operation, sample, items };
}

export async function measure(): Promise<number> {
  check(current, "preparing");
  const { plans, operation, sample, items } = current;
  const plan = plans.get("chat");
  const time = await timed(() => operation.run(plan, sample).then(plan.snapshot));
  check(stepsOf(plan.snapshot().groups).length === items, `a plan of ${items} items`);
  return time;
}

export async function finish(): Promise<void> {
  if (!current?.operation.stored) await current?.plans.clear();
  await current?.plans.close();
  current = undefined;
}
