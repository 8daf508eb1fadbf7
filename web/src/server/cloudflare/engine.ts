import { type Engine, startEngine } from "../../engine/engine.js";
import type { EngineSource } from "../runner.js";
import planWasm from "./plan.wasm";

/** One engine serves all of the isolate's chats. It outlives their hibernation, and stamps keep it right. */
let shared: Engine | undefined;

export const engines: EngineSource = {
  // An isolate has 128 MB for everything.
  cacheBytes: 8 << 20,
  /** Objects share only the started engine: a pending promise belongs to the request that made it. */
  async load() {
    if (shared?.alive) return shared;
    const started = await startEngine(planWasm);
    if (!shared?.alive) shared = started;
    return shared;
  },
  drop() {
    shared = undefined;
  },
};
