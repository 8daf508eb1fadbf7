import { join } from "node:path";
import { ROOT } from "../../support/site.js";

export const EXAMPLE = join(ROOT, "web/examples/python");
export const VENV = join(ROOT, ".cache/venv");
export const PYTHON = join(VENV, "bin/python");

/** An environment in which nothing asks the network for its version, or writes into the checkout. */
export const QUIET = {
  PATH: process.env.PATH,
  PYTHONDONTWRITEBYTECODE: "1",
  PYDANTIC_AI_NO_BANNER: "1",
  PYDANTIC_AI_NO_VERSION_CHECK: "1",
  FASTMCP_CHECK_FOR_UPDATES: "off",
};
