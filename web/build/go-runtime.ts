import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { publish, ROOT, SOURCES } from "./files.js";

const TYPES = `export interface GoScope {
  Go: new () => {
    importObject: WebAssembly.Imports;
    run(instance: WebAssembly.Instance): Promise<void>;
  };
  chatplan?: (request: string) => string | undefined;
}
export function createGoScope(): GoScope;
`;

/**
 * Go's script drops a byte order mark from the start of every string that Go hands to JavaScript, which
 * would make two chat ids one. This gives the script with strings crossing unchanged.
 */
export function withExactStrings(script: string): string {
  const lossy = 'new TextDecoder("utf-8")';
  if (!script.includes(lossy)) throw new Error(`wasm_exec.js no longer has ${lossy}`);
  return script.replace(lossy, 'new TextDecoder("utf-8", { ignoreBOM: true })');
}

/**
 * Go's script writes to `globalThis`, so it gets one of its own. Its timers do nothing: the engine works
 * only inside a call, and a pending timer would keep Node running and a Durable Object awake.
 */
const wrap = (script: string) => `/*! Holds wasm_exec.js. Copyright The Go Authors. https://go.dev/LICENSE */
export function createGoScope() {
  const globalThis = { Array, Object, Uint8Array, TextDecoder, TextEncoder, crypto, performance };
  const setTimeout = () => 0;
  const clearTimeout = () => {};
${script}
  const fs = globalThis.fs;
  return globalThis;
}
`;

export const goEnv = (name: string): string =>
  execFileSync("go", ["env", name], { cwd: ROOT, encoding: "utf8" }).trim();

/** Writes `web/src/generated/go.js` from the toolchain that builds plan.wasm, since the two must match. */
export async function writeGoRuntime(): Promise<void> {
  const script = await readFile(join(goEnv("GOROOT"), "lib/wasm/wasm_exec.js"), "utf8");
  await publish(join(SOURCES, "generated/go.js"), wrap(withExactStrings(script)));
  await publish(join(SOURCES, "generated/go.d.ts"), TYPES);
}
