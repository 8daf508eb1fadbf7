// plan.wasm under a cap on its memory, for the servers that share one engine between all their chats.

import { connect, type Engine } from "../engine/engine.js";
import type { Request } from "../engine/protocol.js";
import { createGoScope } from "../generated/go.js";
import { ChatplanError } from "../model/error.js";

const PAGE = 1 << 16;

export interface MemoryBounds {
  /** In bytes, as is `reserved`. */
  limit: number;
  /** What the engine gets at its start. Only the part that it uses is resident, and each later growth is slow. */
  reserved?: number;
  /** How far the heap may grow between collections. Less costs more time. */
  garbagePercent?: number;
}

/**
 * An engine that starts anew whenever it has stopped. So a request that needs more than `limit` bytes fails
 * alone, and the others, even those that are under way, only load their plans again.
 */
export function cappedEngine(module: WebAssembly.Module, bounds: MemoryBounds): Engine {
  let running: Engine | undefined;

  function ask(request: Omit<Request, "v">): ReturnType<Engine["ask"]> {
    const used = running;
    const engine = used ?? start(module, bounds);
    try {
      const reply = engine.ask(request);
      running = engine;
      return reply;
    } catch (error) {
      running = engine.alive ? engine : undefined;
      if (!((error as Error).cause instanceof OutOfMemory)) throw error;
      // Other chats' plans may have filled the memory. Nothing was stored, so a second try is safe.
      if (used) return ask(request);
      const message = `The request needs more than the engine's ${bounds.limit / 2 ** 20} MiB of memory. Nothing was changed.`;
      throw new ChatplanError("engine", message);
    }
  }
  return { alive: true, ask };
}

class OutOfMemory extends Error {}

function start(
  module: WebAssembly.Module,
  { limit, reserved = 0, garbagePercent = 100 }: MemoryBounds,
): Engine {
  const scope = createGoScope();
  const go = new scope.Go();
  // On its one thread, Go would otherwise finish a collection long after the memory that it frees was needed.
  go.env = { GODEBUG: "gcstoptheworld=2", GOGC: String(garbagePercent) };
  // Go calls this each time that it has asked for more memory, and before it touches any of that.
  const { gojs } = go.importObject;
  const grown = gojs["runtime.resetMemoryDataView"];
  gojs["runtime.resetMemoryDataView"] = (stack) => {
    if (memory.buffer.byteLength > limit) throw new OutOfMemory();
    grown(stack);
  };
  const instance = new WebAssembly.Instance(module, go.importObject);
  const memory = instance.exports.mem as WebAssembly.Memory;
  memory.grow(reserved / PAGE);
  // It runs until the program waits for a request, and settles only when the program ends.
  go.run(instance).catch(() => {});
  if (!scope.chatplan) throw new ChatplanError("engine", "plan.wasm did not start.");
  return connect(scope.chatplan);
}
