// The page of a later release, made of today's sources with a higher format and one more step of each kind,
// on a database that release 1 wrote.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { RECORD_FORMAT } from "../../../web/src/generated/formats.js";
import { ROOT } from "../../support/site.js";
import { expect, test } from "./tabs.js";

const { rows, shows } = JSON.parse(readFileSync(new URL("testdata/format-1.json", import.meta.url), "utf8"));

const LATER = `
  export { createPlans } from "./index.js";
  export { LAYOUT_STEPS } from "./storage/database.js";
  export { UPGRADES } from "./storage/upgrade.js";`;

/** A tab with the sample stored, and the later release in the global `later`. It cannot load an engine. */
async function openLater(open) {
  const raiseFormat = (bundler) =>
    bundler.onLoad({ filter: /generated.formats\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/(?<=RECORD_FORMAT = )\d+/, String(RECORD_FORMAT + 2)),
    }));
  const { outputFiles } = await build({
    stdin: { contents: LATER, resolveDir: join(ROOT, "web/src") },
    plugins: [{ name: "raise-format", setup: raiseFormat }],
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

test("a later format that only adds members shows an older plan as it is", async ({ open }) => {
  const tab = await openLater(open);
  const found = await tab.evaluate(async () => {
    const plan = later.createPlans().get("chat");
    await plan.ready();
    return { snapshot: plan.snapshot(), removed: plan.removed() };
  });
  expect(found).toEqual({ snapshot: shows.snapshot, removed: shows.removed });
});

test("an older plan is shown through each step from its format on, and stays as stored", async ({ open }) => {
  const tab = await openLater(open);
  const found = await tab.evaluate(async (format) => {
    const append = (mark) => (record) =>
      record.key === "head" ? { ...record, current: mark } : { ...record, title: record.title + mark };
    Object.assign(later.UPGRADES, { 0: append("0"), [format]: append("!"), [format + 1]: append("?") });
    const plans = later.createPlans();
    await plans.get("chat").ready();
    const [{ current }] = await plans.list();
    return { first: titles(plans.get("chat"))[0], current, rows: await dump() };
  }, RECORD_FORMAT);
  expect(found).toEqual({ first: "Reproduce!?", current: "?", rows });
});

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
