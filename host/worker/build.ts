// Builds the Worker into host/worker/build: index.js, the Go handler as app.wasm, and plan.wasm.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { CACHE, publish, ROOT } from "../../web/build/files.js";
import { writeGoRuntime } from "../../web/build/go-runtime.js";
import { wasmBeside } from "../../web/build/wasm-beside.js";

const OUTPUT = join(ROOT, "host/worker/build");

const go = (args: string[], env: Record<string, string> = {}) =>
  execFileSync("go", args, { cwd: ROOT, env: { ...process.env, ...env }, stdio: "inherit" });

async function buildHandler(): Promise<Uint8Array> {
  const [linked, binary] = [join(CACHE, "worker-linked.wasm"), join(CACHE, "worker-handler.wasm")];
  const flags = ["-trimpath", "-buildvcs=false", "-ldflags=-s -w"];
  go(["build", ...flags, "-o", linked, "./host/worker/handler"], { GOOS: "js", GOARCH: "wasm" });
  go(["run", "./wasm/compact", linked, binary]);
  return readFile(binary);
}

async function buildScript(): Promise<Uint8Array> {
  await writeGoRuntime();
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: ["host/worker/src/index.ts"],
    bundle: true,
    format: "esm",
    target: "es2022",
    external: ["cloudflare:*"],
    plugins: [wasmBeside],
    write: false,
  });
  return Buffer.concat(outputFiles.map(({ contents }) => contents));
}

const files = {
  "app.wasm": await buildHandler(),
  "index.js": await buildScript(),
  "plan.wasm": await readFile(join(ROOT, "host/internal/binary/plan.wasm")),
};
for (const [name, contents] of Object.entries(files)) await publish(join(OUTPUT, name), contents);

const size = gzipSync(Buffer.concat(Object.values(files))).length;
console.log(`the Worker: ${(size / 1e6).toFixed(2)} MB gzipped`);
