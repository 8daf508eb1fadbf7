// Builds web/dist. Name steps to run only those: tsx web/build/package.ts chatplan panel wasm

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { checkEngineSize, checkScriptSize } from "./budgets.js";
import { bundle } from "./bundle.js";
import { writeDeclarations } from "./declarations.js";
import { ENTRIES } from "./entries.js";
import { DIST, ENGINE, publish } from "./files.js";
import { writeGoRuntime } from "./go-runtime.js";

/** The second copy is for chatplan/server: web/src/server/engine.ts says why. */
async function copyEngine(): Promise<void> {
  const binary = await readFile(ENGINE);
  await publish(join(DIST, "plan.wasm"), binary);
  await publish(join(DIST, "plan.wasm.js"), `export default "${gzipSync(binary).toString("base64")}";\n`);
}

const steps = new Map<string, () => Promise<void>>([
  ["go", writeGoRuntime],
  ...ENTRIES.map((entry) => [entry.name, () => bundle(entry)] as const),
  // Imported late, since its analyzer takes seconds to load.
  ["manifest", async () => (await import("./panel/manifest.js")).writeManifest()],
  ["wasm", copyEngine],
  ["types", writeDeclarations],
  ["wasm-size", checkEngineSize],
  ["script-size", checkScriptSize],
]);

const named = process.argv.slice(2);

// A step that fails does not stop the others, so one run shows everything that is wrong.
for (const name of named.length > 0 ? named : steps.keys()) {
  try {
    const step = steps.get(name);
    if (!step) throw new Error(`no such step; there are: ${[...steps.keys()].join(", ")}`);
    await step();
  } catch (error) {
    console.error(`${name}: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 1;
  }
}
