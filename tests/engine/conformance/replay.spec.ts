import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../../support/fixtures.js";
import { ROOT } from "../../support/site.js";

test("plan.wasm in Chromium gives the native engine's replies, byte for byte", async ({ page, site }) => {
  test.slow(); // The first run compiles the Go program.
  const options = { cwd: ROOT, encoding: "utf8", maxBuffer: 1 << 28 } as const;
  site.pages["/transcript.json"] = execFileSync(
    "go",
    ["run", "./tests/engine/conformance/transcript"],
    options,
  );
  site.pages["/go.js"] = readFileSync(join(ROOT, "web/src/generated/go.js"), "utf8");
  await page.goto("/");

  const { replayed, differing } = await page.evaluate(async () => {
    const scope = (await import("/go.js")).createGoScope();
    const go = new scope.Go();
    go.run((await WebAssembly.instantiateStreaming(fetch("/dist/plan.wasm"), go.importObject)).instance);
    const transcript = await (await fetch("/transcript.json")).json();
    return {
      replayed: transcript.length,
      differing: transcript.find(({ request, reply }) => scope.chatplan(request) !== reply),
    };
  });
  expect(differing).toBeUndefined();
  expect(replayed).toBeGreaterThan(800);
});
