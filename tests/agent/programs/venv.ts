import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../../support/run.js";
import { ROOT } from "../../support/site.js";

export const EXAMPLE = join(ROOT, "web/examples/python");
const VENV = join(ROOT, ".cache/venv");
export const PYTHON = join(VENV, "bin/python");

/** An environment in which nothing asks the network for its version, or writes into the checkout. */
export const QUIET = {
  PATH: process.env.PATH,
  PYTHONDONTWRITEBYTECODE: "1",
  PYDANTIC_AI_NO_BANNER: "1",
  PYDANTIC_AI_NO_VERSION_CHECK: "1",
  FASTMCP_CHECK_FOR_UPDATES: "off",
};

/** Installs the example's requirements and an MCP client, unless these very versions are there. */
export async function installVenv(): Promise<void> {
  const lists = [
    join(EXAMPLE, "requirements.txt"),
    join(ROOT, "tests/agent/programs/constraints.txt"),
  ] as const;
  const wanted = lists.map((path) => readFileSync(path, "utf8")).join("");
  const done = join(VENV, "installed");
  if (existsSync(done) && readFileSync(done, "utf8") === wanted) return;
  await run(ROOT, ["python3", "-m", "venv", "--clear", VENV]);
  const flags = [
    "--quiet",
    "--disable-pip-version-check",
    "-r",
    lists[0],
    "-c",
    lists[1],
    "pydantic-ai-slim[mcp]",
  ];
  await run(ROOT, [PYTHON, "-m", "pip", "install", ...flags]);
  writeFileSync(done, wanted);
}
