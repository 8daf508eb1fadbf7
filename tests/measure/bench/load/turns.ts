import type { Agent } from "./targets.js";

const STEPS = 8;

export function succeeded<T extends { ok: boolean }>(result: T): T {
  if (!result.ok) throw new Error(`A call was refused: ${JSON.stringify(result)}`);
  return result;
}

/** An ordinary turn: the agent lays out eight steps, and finishes them one by one. Gives the last one's id. */
export async function playTurn(agent: Agent, turn: number, afterChange = async () => {}): Promise<string> {
  async function call(tool: "todo_write" | "todo_update", args: object): Promise<void> {
    succeeded(await agent.call(tool, args, { callId: crypto.randomUUID() }));
    await afterChange();
  }

  succeeded(await agent.beginTurn(crypto.randomUUID()));
  const todos = Array.from({ length: STEPS }, (_, step) => ({
    title: `Carry out part ${step + 1} of request number ${turn}`,
    status: step === 0 ? "in_progress" : "pending",
  }));
  await call("todo_write", { groups: [{ title: `Request number ${turn} of the user`, todos }] });
  const ids = (await agent.snapshot()).groups.at(-1).todos.map(({ id }) => id);
  for (const [step, id] of ids.entries())
    await call("todo_update", { id, status: "done", next: ids[step + 1] });
  return ids.at(-1);
}
