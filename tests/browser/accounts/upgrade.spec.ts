// The stored sample is Alice's profile and server, in format 2 and with no account. Each chat has one unsent change, and
// no server has seen the chat "unseen".

import { readFileSync } from "node:fs";
import { test as base, expect, listed, shown, status } from "./app.js";

const sample = JSON.parse(readFileSync(new URL("testdata/shared-database.json", import.meta.url), "utf8"));

const test = base.extend({
  app: async ({ app, page }, use) => {
    for (const [chatId, records] of sample.server) app.stores.alice.set(chatId, new Map(records));
    await page.goto(app.url);
    await page.evaluate((rows) => plans.list().then(() => restore(rows)), sample.browser);
    await use(app);
  },
});

const leftInShared = (page) => page.evaluate(async () => (await dump()).heads.map(([chatId]) => chatId));
const delivered = (chatId) => ["Find a clinic", `Unsent in ${chatId}`];

/** Opens a chat and waits until the server has been asked about the last of the shared plans. */
async function visitAndAsk(app, page, account) {
  await app.visit(page, account);
  const asked = ["open", "unopened", "unseen"].map((id) => page.waitForResponse(`**/chats/${id}/probe`));
  await page.evaluate((account) => enter({ account }, "open"), account);
  await Promise.all(asked);
  await expect.poll(() => status(page)).toMatchObject({ sync: "live", unsent: 0 });
}

test("unsent changes are delivered after the upgrade, under the right account only", async ({
  app,
  page,
}) => {
  await app.serverOf("bob").get("open").user.add({ title: "Bob’s" });
  const bobs = structuredClone(app.stores.bob);
  await visitAndAsk(app, page, "bob");
  expect([await shown(page), await listed(page)]).toEqual([["Bob’s"], ["open"]]);
  expect(app.stores.bob).toEqual(bobs);
  expect(await leftInShared(page)).toEqual(["open", "unopened", "unseen"]);

  await visitAndAsk(app, page, "alice");
  for (const chatId of ["open", "unopened"]) {
    await expect.poll(() => app.titlesOf("alice", chatId)).toEqual(delivered(chatId));
  }
  expect([await shown(page), await listed(page)]).toEqual([delivered("open"), ["open", "unopened"]]);
  expect(await page.evaluate(() => outcome(plan.rewind("message"))), "its checkpoints came too").toBe("ok");
  expect(await leftInShared(page)).toEqual(["unseen"]);
  expect(await page.evaluate(() => stored("unseen").then(titles))).toEqual(["Unsent in unseen"]);
});

test("a viewer of the same chat does not take its owner's copy", async ({ app, page }) => {
  app.stores.bob = app.stores.alice;
  app.roles.bob = ["read"];
  await visitAndAsk(app, page, "bob");
  expect(await shown(page)).toEqual(["Find a clinic"]);
  expect(await leftInShared(page)).toEqual(["open", "unopened", "unseen"]);
});

test("edits made while the server is away are delivered beside the older ones", async ({ app, page }) => {
  app.middleware = () => new Response(null, { status: 503 });
  await app.visit(page, "alice", "open");
  await page.evaluate(() => plan.user.add({ title: "Since" }));
  await expect.poll(() => status(page)).toMatchObject({ sync: "offline", unsent: 1 });
  app.middleware = () => undefined;
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await expect.poll(async () => (await shown(page)).sort()).toEqual([...delivered("open"), "Since"].sort());
  await expect.poll(async () => (await app.titlesOf("alice", "open")).length).toBe(3);
});

test("a plan that was deleted meanwhile leaves the shared database", async ({ app, page }) => {
  await app.serverOf("alice").delete("unopened");
  await visitAndAsk(app, page, "alice");
  await expect.poll(() => leftInShared(page)).toEqual(["unseen"]);
  expect([await listed(page), await app.titlesOf("alice", "unopened")]).toEqual([["open"], []]);
});
