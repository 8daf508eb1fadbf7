// Two processes on one chat. One keeps writing, as sub-agents do, and the other stores the user's holds.

import { setTimeout as sleep } from "node:timers/promises";
import { type Agent, costOf, startNode, type Usage } from "./targets.js";
import { succeeded } from "./turns.js";

export const WRITE_EVERY_MS = 150;
const BETWEEN_HOLDS_MS = 1000;
const STEPS_A_TASK = 400;

export interface Hold extends Usage {
  /** `stored`, or the code of the failure. */
  outcome: string;
}

/** The first hold is of a process that has never seen the chat. The later ones end at the first that fails. */
export async function holdWhileOvertaken(folder: string, items: number, later: number) {
  const [writer, holder] = [await startNode(folder), await startNode(folder)];
  let writing = true;
  try {
    const agent = writer.agent("large");
    const [busy, ...steps] = await fill(agent, items, later + 2);
    // The holder's engine starts and warms up on another chat.
    for (const id of await fill(holder.agent("other"), STEPS_A_TASK, 10)) await holder.hold("other", id);

    const written = (async () => {
      while (writing) {
        succeeded(await agent.call("todo_update", { id: busy, note: crypto.randomUUID() }));
        await sleep(WRITE_EVERY_MS);
      }
    })();
    const holds: Hold[] = [];
    for (const id of steps) {
      await sleep(BETWEEN_HOLDS_MS);
      let outcome = "stored";
      const cost = await costOf(holder, async () => {
        await holder.hold("large", id).then(succeeded, ({ message }) => {
          outcome = message;
        });
      });
      holds.push({ ...cost, outcome });
      if (outcome !== "stored" && holds.length > 1) break;
    }
    writing = false;
    await written;
    return { first: holds[0], later: holds.slice(1) };
  } finally {
    await Promise.all([writer.stop(), holder.stop()]);
  }
}

/** Writes finished items, and then a task of open steps, whose ids it gives. */
async function fill(agent: Agent, finished: number, open: number): Promise<string[]> {
  const write = async (title: string, length: number, status: string) => {
    const todos = Array.from({ length }, (_, step) => ({
      title: `Carry out part ${step} of ${title}`,
      status,
    }));
    succeeded(await agent.call("todo_write", { groups: [{ title, todos }] }));
  };
  for (let task = 0; task < finished / STEPS_A_TASK; task++)
    await write(`request ${task}`, STEPS_A_TASK, "done");
  await write("the present request", open, "pending");
  return (await agent.snapshot()).groups.at(-1).todos.map(({ id }) => id);
}
