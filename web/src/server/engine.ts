// The engine of chatplan/server. A server's bundler may move this script and leave a file beside it behind, so
// the build also writes plan.wasm as a module.

import { type Engine, startEngine } from "../engine/engine.js";
import { asChatplanError } from "../model/error.js";
import type { EngineSource } from "./runner.js";

let compiled: WebAssembly.Module | undefined;
let running: Engine | undefined;
let starting: Promise<Engine> | undefined;

/** One engine serves all the servers of a process. It goes by stamps, so it cannot confuse their plans. */
export const engines: EngineSource = {
  cacheBytes: 32 << 20,
  async load() {
    if (running?.alive) return running;
    starting ??= start().finally(() => {
      starting = undefined;
    });
    running = await starting;
    return running;
  },
  drop() {
    running = undefined;
  },
};

async function start(): Promise<Engine> {
  try {
    compiled ??= await WebAssembly.compile(await unpack((await import("./plan.wasm.js")).default));
  } catch (cause) {
    throw asChatplanError(
      cause,
      "engine",
      "Could not load plan.wasm. In a Worker, import chatplan/cloudflare",
    );
  }
  return startEngine(compiled);
}

function unpack(base64: string): Promise<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
