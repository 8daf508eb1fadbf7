// Programs written against release 1. Each is built with release 1 too, which shows that it uses nothing newer.

import { cp, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { run } from "../../support/run.js";
import { CURRENT, RELEASE_1, requireRelease1 } from "./release.js";

const PROGRAM = join(CURRENT.root, "tests/release/release-1/testdata/program");
const OF_RELEASE_1 = [
  "tests/compatibility/release-1.tsx",
  "web/examples/anthropic",
  "web/examples/openai",
  "web/examples/remote",
  "web/examples/next/app/page.tsx",
  "web/examples/next/app/api",
];

test.beforeAll(requireRelease1);
test.setTimeout(300_000);

for (const { name, root } of [RELEASE_1, CURRENT]) {
  test.describe(`with ${name}`, () => {
    test("release 1's examples compile, and so does an app's own AgentPlan", async () => {
      // Inside a checkout, "chatplan" is that checkout's built package.
      const app = await mkdtemp(join(root, ".cache/app-"));
      try {
        await cp(PROGRAM, app, { recursive: true });
        for (const path of OF_RELEASE_1) {
          await cp(join(RELEASE_1.root, path), join(app, path), { recursive: true });
        }
        await run(app, [join(RELEASE_1.root, "node_modules/.bin/tsc"), "-p", "."]);
      } finally {
        await rm(app, { recursive: true });
      }
    });

    test("a Go program compares items and brings its own store", async () => {
      const args = ["host/internal/binary/plan.wasm", join(CURRENT.root, ".cache/wazero")];
      expect(await run(root, ["go", "run", join(PROGRAM, "main.go"), ...args])).toBe(
        "the same item: true\nafter an edit: false\nfrom its own store: true\n",
      );
    });
  });
}
