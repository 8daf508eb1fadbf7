// Runs ../handler. The script of github.com/syumai/workers starts the program anew for every request, which
// costs several times all the rest. This one gives the library the same globals, and keeps what it started.

import { createGoScope } from "../../../web/src/generated/go.js";
import handlerWasm from "./app.wasm";

/** More are started when more requests are open at once, and dropped afterwards. */
const MAX_IDLE = 4;
/** Wasm memory never shrinks, so one that a large body made grow is not kept. */
const MAX_MEMORY = 24 << 20;
/** The library keeps a callback for every read of a body. Starting over now and then bounds that. */
const MAX_REQUESTS = 5000;

interface Handler {
  /** The library's view of the runtime. It puts `handleRequest` into `binding`. */
  context: { env?: object; binding: { handleRequest?(request: Request): Promise<Response> } };
  memory: WebAssembly.Memory;
  requests: number;
}

/** Each serves one request at a time, since a request's streams and stubs cannot be used from another. */
const idle: Handler[] = [];

/** A handler that fails, or whose request is cancelled, is never used again. */
export async function handle(request: Request, env: object): Promise<Response> {
  const handler = idle.pop() ?? start();
  const { context, memory } = handler;
  context.env = env;
  const response = await context.binding.handleRequest?.(request);
  if (!response) throw new Error("app.wasm is not chatplan's handler.");
  const fit = ++handler.requests < MAX_REQUESTS && memory.buffer.byteLength <= MAX_MEMORY;
  if (fit && idle.length < MAX_IDLE) idle.push(handler);
  return response;
}

function start(): Handler {
  const context = { binding: {} };
  const globals = { context, Date, Error, Headers, Promise, ReadableStream, Request, Response };
  const go = new (Object.assign(createGoScope(), globals).Go)();
  const instance = new WebAssembly.Instance(handlerWasm, { ...go.importObject, workers: { ready() {} } });
  // The program is ready by the time that this returns, and never ends.
  void go.run(instance);
  return { context, memory: instance.exports.mem as WebAssembly.Memory, requests: 0 };
}
