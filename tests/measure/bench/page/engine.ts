import { startEngine, toCommand } from "../../../../web/src/engine/engine.js";
import type { Head, ItemRecord } from "../../../../web/src/generated/records.js";
import { toGroups } from "./stores/chatplan.js";
import { check, makeTasks, statusChanges, timed } from "./workload.js";

const CALLS = 2000;

const measures = new Map<number, () => Promise<number>>();

export async function prepare(items: number): Promise<void> {
  const engine = await startEngine(await WebAssembly.compileStreaming(fetch("/plan.wasm")));
  let stamp = "";
  const call = (tool: string, args: object) => {
    const command = toCommand({ kind: "call", tool, args: JSON.stringify(args) });
    const reply = engine.ask({ chat: "chat", stamp, command });
    check("put" in reply && reply.put, tool);
    stamp = (reply.put[0] as Head).stamp;
    return reply.put as ItemRecord[];
  };
  const steps = call("todo_write", toGroups(makeTasks(items))).filter(({ kind }) => kind === "step");
  const changes = statusChanges(steps);
  const batch = async () => {
    for (let made = 0; made < CALLS; made++) {
      const [id, status] = changes.next().value;
      call("todo_update", { id, status });
    }
  };
  measures.set(items, () => timed(batch));
}

/** The mean microseconds of a status change, from the request as an object to the reply as one. */
export const measure = async (items: number) => (Number(await measures.get(items)?.()) * 1000) / CALLS;
