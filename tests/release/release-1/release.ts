// Release 1 as it was published, which `make release-1` builds from the history, and this checkout.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../support/site.js";

export interface Release {
  name: string;
  /** A built checkout. */
  root: string;
  /** Where the tests' site serves its package. */
  dist: string;
}

export const CURRENT: Release = { name: "this release", root: ROOT, dist: "/dist/" };
export const RELEASE_1: Release = {
  name: "release 1",
  root: join(ROOT, ".cache/release-1"),
  dist: "/release-1/",
};

export function requireRelease1(): void {
  if (!existsSync(join(RELEASE_1.root, "built"))) throw new Error("Run `make release-1` first.");
}
