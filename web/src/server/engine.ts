// The engine of chatplan/server. A server's bundler may move this script and leave a file beside it behind, so
// the build also writes plan.wasm as a module.

import type { Engine } from "../engine/engine.js";
import { asChatplanError } from "../model/error.js";
import { cappedEngine } from "./capped.js";
import type { EngineSource } from "./runner.js";

/** The limit is the Go server's. The largest plan can be imported in what is reserved. */
const MEMORY = { limit: 512 << 20, reserved: 192 << 20 };

let compiled: Promise<WebAssembly.Module> | undefined;
let shared: Engine | undefined;

/** One engine serves all the servers of a process. It goes by stamps, so it cannot confuse their plans. */
export const engines: EngineSource = {
  cacheBytes: 32 << 20,
  async load() {
    compiled ??= compile();
    const module = await compiled;
    shared ??= cappedEngine(module, MEMORY);
    return shared;
  },
  drop() {
    shared = undefined;
  },
};

async function compile(): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(await unpack((await import("./plan.wasm.js")).default));
  } catch (cause) {
    compiled = undefined;
    throw asChatplanError(
      cause,
      "engine",
      "Could not load plan.wasm. In a Worker, import chatplan/cloudflare",
    );
  }
}

function unpack(base64: string): Promise<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
