// Installs the Python example's requirements and an MCP client, unless these very versions are there. It runs before
// the tests, since several of them would otherwise install at once.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../../support/run.js";
import { ROOT } from "../../support/site.js";
import { EXAMPLE, PYTHON, VENV } from "./venv.js";

const requirements = join(EXAMPLE, "requirements.txt");
const constraints = join(import.meta.dirname, "constraints.txt");
const wanted = [requirements, constraints].map((path) => readFileSync(path, "utf8")).join("");
const done = join(VENV, "installed");

if (!existsSync(done) || readFileSync(done, "utf8") !== wanted) {
  await run(ROOT, ["python3", "-m", "venv", "--clear", VENV]);
  const flags = ["--quiet", "--disable-pip-version-check", "-r", requirements, "-c", constraints];
  await run(ROOT, [PYTHON, "-m", "pip", "install", ...flags, "pydantic-ai-slim[mcp]"]);
  writeFileSync(done, wanted);
}
