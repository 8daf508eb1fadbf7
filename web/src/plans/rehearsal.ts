import type { Engine } from "../engine/engine.js";
import type { EngineLoader } from "../engine/loader.js";
import { memoryStorage } from "../storage/memory.js";
import { Chat } from "./chat.js";
import type { Context } from "./context.js";
import { createPlan } from "./plan.js";

/** No chat has this id. */
const SCRATCH = "";

const rehearsals = new WeakMap<Engine, Promise<void>>();

/** Starts the engine, and rehearses once on each that is started. */
export async function rehearsed(loader: EngineLoader): Promise<Engine> {
  const engine = await loader.load();
  if (!rehearsals.has(engine)) rehearsals.set(engine, rehearse(loader));
  await rehearsals.get(engine);
  return engine;
}

/**
 * A browser compiles each function when it first runs, in the script and in plan.wasm. This makes the usual
 * changes to a plan in memory, of which nobody hears.
 */
async function rehearse(engine: EngineLoader): Promise<void> {
  const store = memoryStorage().open(() => {});
  const context: Context = {
    engine,
    closed: false,
    store: () => store,
    admit: (work, line) => (line ? line.run(work) : work()),
    rehearsed: () => engine.load(),
    post() {},
    pin() {},
    async claim() {},
    revised() {},
    edited() {},
  };
  const chat = new Chat(SCRATCH, context);
  const plan = createPlan(chat, context, () => chat);
  const added = await plan.call("todo_add", { group: "Task", title: "Step" });
  const id = (added.ok && added.item?.id) || "";
  await plan.call("todo_update", { id, status: "in_progress" });
  await plan.user.update(id, { status: "done" });
  await plan.user.add({ title: "Item" });
  engine.forget(SCRATCH);
}
