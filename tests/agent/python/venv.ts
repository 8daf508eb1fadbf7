import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../../support/run.js";
import { ROOT } from "../../support/site.js";

export const EXAMPLE = join(ROOT, "web/examples/python");
const VENV = join(ROOT, ".cache/venv");
export const PYTHON = join(VENV, "bin/python");

/** Installs the example's requirements, unless these very versions are there. */
export async function installVenv(): Promise<void> {
  const lists = [
    join(EXAMPLE, "requirements.txt"),
    join(ROOT, "tests/agent/python/constraints.txt"),
  ] as const;
  const wanted = lists.map((path) => readFileSync(path, "utf8")).join("");
  const done = join(VENV, "installed");
  if (existsSync(done) && readFileSync(done, "utf8") === wanted) return;
  await run(ROOT, ["python3", "-m", "venv", "--clear", VENV]);
  const flags = ["--quiet", "--disable-pip-version-check", "-r", lists[0], "-c", lists[1]];
  await run(ROOT, [PYTHON, "-m", "pip", "install", ...flags]);
  writeFileSync(done, wanted);
}
