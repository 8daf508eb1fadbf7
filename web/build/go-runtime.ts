import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { ENGINE, publish, ROOT, SOURCES } from "./files.js";
import { trimmedFor } from "./go-trim.js";

const TYPES = `export interface GoScope {
  Go: new () => {
    env: Record<string, string>;
    importObject: { gojs: { "runtime.resetMemoryDataView": (stack: number) => void } };
    run(instance: WebAssembly.Instance): Promise<void>;
  };
  chatplan?: (request: string, args?: Uint8Array) => string | undefined;
}
export function createGoScope(): GoScope;
`;

/**
 * Go's script drops a byte order mark from the start of every string that Go hands to JavaScript, which
 * would make two chat ids one. This gives the script with strings crossing unchanged.
 */
function withExactStrings(script: string): string {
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

/**
 * Writes the script from the toolchain that builds plan.wasm, since the two must match: in `web/src/generated`,
 * `go.js` for any program and `go-engine.js` for plan.wasm alone.
 */
export async function writeGoRuntime(): Promise<void> {
  const script = withExactStrings(await readFile(join(goEnv("GOROOT"), "lib/wasm/wasm_exec.js"), "utf8"));
  const engine = await WebAssembly.compile(await readFile(ENGINE));
  for (const [name, source] of Object.entries({ go: script, "go-engine": trimmedFor(engine, script) })) {
    await publish(join(SOURCES, `generated/${name}.js`), wrap(source));
    await publish(join(SOURCES, `generated/${name}.d.ts`), TYPES);
  }
}
