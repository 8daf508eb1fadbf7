import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { CACHE, DIST, publish, ROOT } from "./files.js";
import { goEnv } from "./go-runtime.js";

const ENGINE_TIMES_FLOOR = 1.45;
const SCRIPT_BYTES = 55_000;

const EMPTY_PROGRAM = `package main

import "syscall/js"

func main() {
	js.Global().Set("f", js.FuncOf(func(js.Value, []js.Value) any { return nil }))
	select {}
}
`;

const gzipped = async (path: string) => gzipSync(await readFile(path), { level: 9 }).length;
const kilobytes = (bytes: number) => `${(bytes / 1000).toFixed(1)} KB`;

/** The gzipped size of the least program that JavaScript can call, from the same toolchain, stripped. */
async function floor(): Promise<number> {
  const folder = join(CACHE, `floor-${goEnv("GOVERSION")}`);
  const [source, binary, size] = [join(folder, "main.go"), join(folder, "floor.wasm"), join(folder, "size")];
  if (!existsSync(size)) {
    await publish(source, EMPTY_PROGRAM);
    const flags = ["-trimpath", "-buildvcs=false", "-ldflags=-s -w"];
    const env = { ...process.env, GOOS: "js", GOARCH: "wasm" };
    execFileSync("go", ["build", ...flags, "-o", binary, source], { cwd: ROOT, env });
    await publish(size, String(await gzipped(binary)));
  }
  return Number(await readFile(size, "utf8"));
}

function hold(within: boolean, report: string): void {
  if (!within) throw new Error(`over budget: ${report}`);
  console.log(report);
}

export async function checkEngineSize(): Promise<void> {
  const size = await gzipped(join(DIST, "plan.wasm"));
  const ratio = size / (await floor());
  hold(
    ratio <= ENGINE_TIMES_FLOOR,
    `plan.wasm: ${kilobytes(size)} gzipped, ${ratio.toFixed(3)} times the floor (budget ${ENGINE_TIMES_FLOOR})`,
  );
}

export async function checkScriptSize(): Promise<void> {
  const core = await gzipped(join(DIST, "chatplan.js"));
  const panel = await gzipped(join(DIST, "panel.js"));
  hold(
    core + panel <= SCRIPT_BYTES,
    `chatplan.js and panel.js: ${kilobytes(core)} + ${kilobytes(panel)} gzipped (budget ${kilobytes(SCRIPT_BYTES)})`,
  );
}
