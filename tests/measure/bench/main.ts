// Prints the figures of docs/performance.md. Name sections to run only those: tsx tests/measure/bench/main.ts change size
// ROUNDS=2 makes a quick trial, whose figures mean little.

import { execFileSync } from "node:child_process";
import { cpus, loadavg } from "node:os";
import { goEnv } from "../../../web/build/go-runtime.js";
import { findChromium } from "../../support/chromium.js";
import { change, growth } from "./sections/change.js";
import { cost } from "./sections/cost.js";
import { engine } from "./sections/engine.js";
import { host } from "./sections/host.js";
import { servers } from "./sections/load.js";
import { memory } from "./sections/memory.js";
import { reopen } from "./sections/reopen.js";
import { scale } from "./sections/scale.js";
import { server } from "./sections/servers.js";
import { size } from "./sections/size.js";
import { stores } from "./sections/stores.js";
import { turn } from "./sections/turn.js";
import { warm } from "./sections/warm.js";
import { soak, worker } from "./sections/worker.js";

const SECTIONS = new Map(
  Object.entries({
    cost,
    turn,
    change,
    growth,
    reopen,
    warm,
    scale,
    memory,
    engine,
    host,
    server,
    servers,
    stores,
    worker,
    soak,
    size,
  }),
);

/** `soak` takes minutes. */
const usual = [...SECTIONS.keys()].filter((name) => name !== "soak");
const named = process.argv.slice(2);
const unknown = named.find((name) => !SECTIONS.has(name));
if (unknown) {
  console.error(`There is no section "${unknown}". There are: ${[...SECTIONS.keys()].join(", ")}.`);
  process.exit(2);
}

const chromium = execFileSync(findChromium(), ["--version"], { encoding: "utf8", stdio: "pipe" }).trim();
console.log(`${cpus().length} cores of ${cpus()[0]?.model}; ${chromium}; ${goEnv("GOVERSION")}`);

for (const name of named.length > 0 ? named : usual) {
  console.log(`\n## ${name} (load average ${loadavg()[0]?.toFixed(1)})`);
  const start = performance.now();
  await SECTIONS.get(name)?.();
  console.log(`\nThat took ${Math.round((performance.now() - start) / 1000)} s.`);
}
