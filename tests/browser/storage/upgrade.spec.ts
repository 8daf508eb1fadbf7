// The page of a later release, made of today's sources with one more step in the layout of its database.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { ROOT } from "../../support/site.js";
import { expect, test } from "./tabs.js";

const { rows, shows } = JSON.parse(readFileSync(new URL("testdata/format-1.json", import.meta.url), "utf8"));

const LATER = `
  export { createPlans } from "./index.js";
  export { LAYOUT_STEPS } from "./storage/database.js";`;

/** A tab with the sample stored, and the later release in the global `later`. It cannot load an engine. */
async function openLater(open) {
  const { outputFiles } = await build({
    stdin: { contents: LATER, resolveDir: join(ROOT, "web/src") },
    globalName: "later",
    bundle: true,
    write: false,
    logLevel: "error",
  });
  const tab = await open();
  await tab.addScriptTag({ content: outputFiles[0].text });
  await tab.evaluate(async (rows) => {
    await plan.ready();
    await plans.close();
    await restore(rows);
  }, rows);
  return tab;
}

test("a later layout keeps the stores and their rows, and then the earlier page stays out", async ({
  open,
}) => {
  const tab = await openLater(open);
  const found = await tab.evaluate(async () => {
    later.LAYOUT_STEPS.push((database) => database.createObjectStore("more"));
    const plan = later.createPlans().get("chat");
    await plan.ready();
    const database = await settled(indexedDB.open("chatplan"));
    database.close();
    const earlier = await outcome(reopen().get("chat").user.add({ title: "No" }));
    return { snapshot: plan.snapshot(), stores: [...database.objectStoreNames], earlier, rows: await dump() };
  });
  expect(found).toEqual({
    snapshot: shows.snapshot,
    stores: ["heads", "more", "records"],
    earlier: "rejected outdated",
    rows,
  });
});
