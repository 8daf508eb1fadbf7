import { PROTOCOL } from "../generated/formats.js";
import { createGoScope } from "../generated/go-engine.js";
import { asChatplanError, ChatplanError } from "../model/error.js";
import type { Command, EngineReply, FileArgument, Intent, Mode, Outcome, Request } from "./protocol.js";

/** Longer arguments go beside the request, as bytes. Inside it they would be escaped, and read several times. */
const LONG_ARGS = 1 << 16;

/** One running plan.wasm. It needs no DOM, so a page, Node and a Worker all use it. */
export interface Engine {
  /** False once the program has exited or trapped. Start another: storage holds all that matters. */
  readonly alive: boolean;
  /** Throws a `ChatplanError` in place of an `error` reply. */
  ask(request: Omit<Request, "v">): Outcome | Extract<EngineReply, { stale: true }>;
}

/** Starts the program and checks that it speaks this script's protocol. */
export async function startEngine(module: WebAssembly.Module): Promise<Engine> {
  try {
    const scope = createGoScope();
    const go = new scope.Go();
    // It settles only when the program ends, which the next request notices.
    go.run(await WebAssembly.instantiate(module, go.importObject)).catch(() => {});
    if (!scope.chatplan) throw new Error("it is not chatplan's engine");
    const engine = connect(scope.chatplan);
    engine.ask({ chat: "", stamp: "" });
    return engine;
  } catch (cause) {
    const message = `plan.wasm did not start. Is it from the same release as this script? ${cause}`;
    throw new ChatplanError("engine", message, { cause });
  }
}

/** Speaks to a program that has started. */
export function connect(bridge: (request: string, args?: Uint8Array) => string | undefined): Engine {
  const engine = { alive: true, ask };
  function ask(request: Omit<Request, "v">) {
    const { args, bytes } = (request.command ?? {}) as FileArgument;
    const beside = args && args.length > LONG_ARGS ? new TextEncoder().encode(args) : bytes;
    const command = beside ? { ...request.command, args: undefined, bytes: undefined } : request.command;
    const text = JSON.stringify({ v: PROTOCOL, ...request, command });
    let reply: EngineReply;
    try {
      const answer = bridge(text, beside);
      if (answer === undefined) throw new Error("it exited");
      reply = JSON.parse(answer);
    } catch (cause) {
      engine.alive = false;
      throw asChatplanError(cause, "engine", "The engine stopped, and restarts with the next call");
    }
    if ("error" in reply) throw new ChatplanError(reply.error.code, reply.error.message);
    return reply;
  }
  return engine;
}

/** The engine is deterministic: the time and the randomness come in with each command. */
export function toCommand(intent: Intent, mode?: Mode): Command {
  let seed = "";
  for (const word of crypto.getRandomValues(new Uint32Array(4))) seed += word.toString(16).padStart(8, "0");
  return { ...intent, now: Date.now(), seed, mode };
}
