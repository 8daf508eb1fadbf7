import type { Engine } from "../../engine/engine.js";
import { cappedEngine } from "../capped.js";
import type { EngineSource } from "../runner.js";
import planWasm from "./plan.wasm";

/** An isolate has 128 MB for everything, and is ended, with all its chats' sockets, if it takes more. */
const MEMORY = { limit: 112 << 20, garbagePercent: 50 };

/** One engine serves all of the isolate's chats. It outlives their hibernation, and stamps keep it right. */
let shared: Engine | undefined;

export const engines: EngineSource = {
  cacheBytes: 8 << 20,
  async load() {
    shared ??= cappedEngine(planWasm, MEMORY);
    return shared;
  },
  drop() {
    shared = undefined;
  },
};
