import { transactions } from "./durability.js";
import { type Setting, WAYS, type Way } from "./ways.js";
import { check, loadStore, makeTasks, statusChanges, stepsOf, timed } from "./workload.js";

/** A batch ends at whichever comes first, so that a slow store does not take all the time. */
const BATCH = { changes: 40, milliseconds: 60 };

export interface Case {
  /** Of the database and the chat. */
  name: string;
  /** A store, or one of `WAYS`. */
  way: string;
  items: number;
  sync?: Setting["sync"];
}

const prepared = new Map<string, { way: Way; changes: ReturnType<typeof statusChanges> }>();

const storeOf = (way: string) => loadStore(way.replace(/ .*/, ""));

export async function prepare({ name, way: kind, items, sync }: Case, warmUps: number): Promise<void> {
  const tasks = makeTasks(items);
  const way: Way = await (WAYS[kind]?.({ name, tasks, sync }) ?? (await storeOf(kind)).create(name, tasks));
  prepared.set(name, { way, changes: statusChanges(stepsOf(way.tasks()).slice(0, way.reach)) });
  for (let batch = 0; batch < warmUps; batch++) await measure(name, "relaxed");
}

/** The mean milliseconds of a batch of changes, each begun when the one before was saved. */
export async function measure(name: string, durability: IDBTransactionDurability): Promise<number> {
  const { way, changes } = find(name);
  Object.assign(transactions, { durability, writes: 0 });
  const leave = await way.enter?.();
  const deadline = performance.now() + BATCH.milliseconds;
  let made = 0;
  const total = await timed(async () => {
    for (; made < BATCH.changes && performance.now() < deadline; made += 2) {
      await way.setStatus(...changes.next().value);
      await way.setStatus(...changes.next().value);
    }
    await way.settle?.();
  });
  leave?.();
  check(transactions.writes >= made, `${name} made ${made} changes in ${transactions.writes} transactions`);
  return total / made;
}

/** Starts one more step, and finds just that one started when the database is opened anew. */
export async function verify({ name, way: kind, items }: Case): Promise<void> {
  const { way, changes } = find(name);
  const [id, status] = changes.next().value;
  await way.enter?.();
  await way.setStatus(id, status);
  const steps = stepsOf((await (await storeOf(kind)).open(name)).tasks());
  const started = steps
    .filter((step) => step.status !== "pending")
    .map((step) => `${step.id} ${step.status}`);
  check(
    steps.length === items && String(started) === `${id} ${way.started ?? status}`,
    `${name} holds ${started}`,
  );
}

function find(name: string) {
  const found = prepared.get(name);
  check(found, `preparing ${name}`);
  return found;
}
