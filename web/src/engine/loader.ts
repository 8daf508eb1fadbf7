import { asChatplanError } from "../model/error.js";
import { within } from "../timing/timer.js";
import { type Engine, startEngine } from "./engine.js";

/** Where plan.wasm is, its bytes, or the compiled module. Without one, it lies beside the script. */
type Source = string | URL | ArrayBuffer | ArrayBufferView | WebAssembly.Module | undefined;

const LOAD_MS = 60_000;

/** By URL, so that a page fetches and compiles the engine once however many `Plans` it makes. */
const modules = new Map<string, Promise<WebAssembly.Module>>();

/** Starts the engine when it is first needed, and again after it stopped or failed to load. */
export class EngineLoader {
  readonly #source: Source;
  #engine?: Engine;
  #starting?: Promise<Engine>;

  constructor(source: Source) {
    this.#source = source;
  }

  /** The engine, if it can be used at once. */
  get running(): Engine | undefined {
    return this.#engine?.alive ? this.#engine : undefined;
  }

  async load(): Promise<Engine> {
    if (this.running) return this.running;
    this.#starting ??= start(this.#source).finally(() => {
      this.#starting = undefined;
    });
    this.#engine = await this.#starting;
    return this.#engine;
  }

  /** Takes a deleted plan out of the engine's memory. */
  forget(chat: string): void {
    try {
      this.running?.ask({ chat, stamp: "" });
    } catch {
      this.drop();
    }
  }

  /** Frees the engine's memory, with every plan in it. */
  drop(): void {
    this.#engine = undefined;
  }
}

async function start(source: Source): Promise<Engine> {
  let url = "";
  try {
    // Bundlers look for this very expression, and copy the file.
    source ??= new URL("./plan.wasm", import.meta.url);
    if (source instanceof WebAssembly.Module) return await startEngine(source);
    if (typeof source !== "string" && "byteLength" in source) {
      return await startEngine(await WebAssembly.compile(source as BufferSource));
    }
    url = String(source);
    const module = modules.get(url) ?? within(LOAD_MS, `Loading ${url}`, (signal) => download(url, signal));
    modules.set(url, module);
    return await startEngine(await module);
  } catch (cause) {
    modules.delete(url);
    throw asChatplanError(cause, "engine", `Could not load ${url || "plan.wasm"}`);
  }
}

async function download(url: string, signal: AbortSignal): Promise<WebAssembly.Module> {
  // Node cannot fetch a file. An import of its module would trouble every bundler.
  const files = url.startsWith("file:") && globalThis.process?.getBuiltinModule?.("fs/promises");
  if (files) return WebAssembly.compile(await files.readFile(new URL(url)));
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}
