import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { ROOT } from "../../support/site.js";
import { test as base } from "./fixtures.js";

/** Starts what `make run` starts. `url` resolves to "" if it ends without printing an address. */
function startServe(env: Record<string, string>) {
  const child = spawn(process.execPath, ["--import", "tsx", "web/demo/serve.ts"], {
    cwd: ROOT,
    env: { ...process.env, PORT: "0", DEMO_DATA: test.info().outputPath("data"), ...env },
  });
  const ended = once(child, "close");
  const errors: string[] = [];
  createInterface(child.stderr).on("line", (line) => errors.push(line));
  const url = new Promise<string>((resolve) => {
    createInterface(child.stdout)
      .on("line", (line) => line.includes("http") && resolve(/http\S+/.exec(line)[0]))
      .on("close", () => resolve(""));
  });
  const interrupt = () => {
    child.kill("SIGINT");
    return ended;
  };
  return { url, errors, ended, interrupt };
}

export const test = base.extend<{ serve: (env?: Record<string, string>) => ReturnType<typeof startServe> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  serve: async ({}, use) => {
    const runs: ReturnType<typeof startServe>[] = [];
    await use((env = {}) => runs[runs.push(startServe(env)) - 1]);
    await Promise.all(runs.map((run) => run.interrupt()));
  },
});
