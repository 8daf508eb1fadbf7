import { memoryStorage, type Plans } from "chatplan";
import { accepted, plansIn, toGroups } from "./stores/chatplan.js";
import { wasmMemory } from "./wasm-memory.js";
import { check, makeTasks, statusChanges, stepsOf } from "./workload.js";

const ITEMS = 200;
const CALLS_A_TURN = 20;

/** Writes a plan. The function that it gives makes an agent's next call, with a checkpoint for each turn. */
async function startChat(plans: Plans, chatId: string) {
  const plan = plans.get(chatId);
  await accepted(plan.call("todo_write", toGroups(makeTasks(ITEMS))));
  const changes = statusChanges(stepsOf(plan.snapshot().groups));
  let calls = 0;
  return async () => {
    if (calls++ % CALLS_A_TURN === 0) await accepted(plan.beginTurn(`turn ${calls}`));
    const [[id, status], { revision }] = [changes.next().value, plan.snapshot()];
    await accepted(plan.call("todo_update", { id, status }, { callId: `call ${calls}` }));
    check(plan.snapshot().revision > revision, "a change");
  };
}

/** The engine's memory when `step` has run each of these numbers of times. */
async function watch(marks: number[], step: (index: number) => Promise<void>): Promise<number[]> {
  const sizes: number[] = [];
  let done = 0;
  for (const mark of marks) {
    while (done < mark) await step(done++);
    sizes.push(wasmMemory());
  }
  return sizes;
}

// The engine gets the same requests whatever the storage, and this one is faster.
const newPlans = () => plansIn("", { storage: memoryStorage() });

export const overCalls = async (marks: number[]) => watch(marks, await startChat(newPlans(), "chat"));

export function overChats(marks: number[]): Promise<number[]> {
  const plans = newPlans();
  return watch(marks, async (chat) => {
    const call = await startChat(plans, `chat ${chat}`);
    for (let calls = 0; calls < CALLS_A_TURN; calls++) await call();
  });
}
