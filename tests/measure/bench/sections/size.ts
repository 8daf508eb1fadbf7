import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { CACHE, DIST, ROOT } from "../../../../web/build/files.js";
import { goEnv } from "../../../../web/build/go-runtime.js";
import { figure, printTable } from "../figures.js";
import { buildSite, SITE, STORES } from "../site.js";

const kilobytes = (...path: string[]) => gzipSync(readFileSync(join(...path)), { level: 9 }).length / 1000;

/** The empty program, built by the Makefile's own recipe for plan.wasm. */
function buildLikeEngine(source: string, output: string): void {
  const rule = `treated: ; $(GO_WASM) -o "${output}" "${source}" && go run ./wasm/compact "${output}" "${output}"`;
  execFileSync("make", ["-f", "Makefile", "-f", "-", "treated"], { cwd: ROOT, input: rule });
}

export async function size(): Promise<void> {
  buildSite();
  // The build's check of the size budget leaves the empty program here.
  const floor = join(CACHE, `floor-${goEnv("GOVERSION")}`);
  buildLikeEngine(join(floor, "main.go"), join(SITE, "treated.wasm"));
  const engine = kilobytes(DIST, "plan.wasm");
  const against = (title: string, other: number) => [title, figure(other), (engine / other).toFixed(3)];
  printTable(
    `plan.wasm is ${figure(engine)} KB gzipped. Against an empty program:`,
    ["Built", "KB", "plan.wasm, in times that"],
    [
      against("Plainly: the floor", kilobytes(floor, "floor.wasm")),
      against("As plan.wasm is", kilobytes(SITE, "treated.wasm")),
    ],
  );

  const engines: Record<string, number> = { chatplan: engine, automerge: kilobytes(SITE, "automerge.wasm") };
  printTable(
    "KB gzipped that a page loads:",
    ["", "Script", "Wasm"],
    Object.entries(STORES)
      .filter(([store]) => store !== "floor")
      .map(([store, title]) => [
        title,
        figure(kilobytes(SITE, `stores/${store}.js`)),
        engines[store] ? figure(engines[store]) : "",
      ]),
  );
}
