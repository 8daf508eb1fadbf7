// What one release stored, the other opens whole. The way back holds while the app uses nothing new.

import { overHttp } from "../../engine/conformance/http.js";
import { type Driver, outline } from "../../engine/conformance/scenario.js";
import { Chat } from "../../servers/support/chat.js";
import { onBothServers } from "../../servers/support/fixtures.js";
import { callsOf, deviceRuns, expect, onDevice, serverRuns, test } from "./fixtures.js";
import { CURRENT, RELEASE_1 } from "./release.js";

const DEPLOY = { group: "Release", title: "Deploy" };

/** Leaves every kind of record: steps, the user's items, a removal, a checkpoint, news and a call's reply. */
async function fill(driver: Driver) {
  const { agent, user, host } = callsOf(driver);
  const todos = [
    { title: "Reproduce", status: "done" },
    { title: "Patch", note: "soon" },
    "Test",
    "Announce",
  ];
  await agent("todo_write", { groups: [{ title: "Fix", todos }] });
  const [, , check, announce] = (await driver.snapshot()).groups[0].todos;
  await host("checkpoint", { key: "planned" });
  await agent("todo_update", { id: check.id, status: "blocked", note: "no\nrunner" });
  const { item } = await user("add", { title: "Añadir 🚀", note: "mine" });
  await agent("todo_update", { id: item.id, status: "in_progress", note: "on it" });
  const reply = await agent("todo_add", DEPLOY, "call-1");
  await user("remove", { id: announce.id });
  return { snapshot: await driver.snapshot(), reply, removed: announce.id };
}

async function expectWhole(driver: Driver, { snapshot, reply, removed }) {
  const { agent, user, host } = callsOf(driver);
  expect(await driver.snapshot()).toEqual(snapshot);
  expect(await agent("todo_add", DEPLOY, "call-1"), "a retry").toEqual(reply);
  expect((await agent("todo_list")).hints).toContainEqual({ code: "user_removed", id: removed });
  expect(await agent("todo_add", { group: "Fix", title: "Announce" })).toMatchObject({
    error: { code: "removed_by_user" },
  });
  await user("restore", { id: removed });
  await host("rewind", { key: "planned" });
  expect(outline(await driver.snapshot()).split("\n")).toEqual([
    "Fix (pending)",
    "  [x] Reproduce",
    "  [ ] Patch // soon",
    "  [ ] Test",
    "  [ ] Announce",
    "[ ] Añadir 🚀 // mine",
  ]);
}

for (const [writer, reader] of [
  [RELEASE_1, CURRENT],
  [CURRENT, RELEASE_1],
]) {
  test.describe(`${reader.name} opens what ${writer.name}`, () => {
    test("stored in IndexedDB", async ({ newDevice }) => {
      const device = await newDevice({ dist: writer.dist, sync: false });
      const stored = await fill(onDevice(device));
      const lists = () => device.page.evaluate(async () => [await plans.list(), plan.removed()]);
      const listed = await lists();

      await deviceRuns(device, reader, { sync: false });
      expect(await lists()).toEqual(listed);
      await expect(device.page.getByRole("checkbox", { name: "Añadir 🚀" })).toBeVisible();
      await expectWhole(onDevice(device), stored);
    });

    test("exported as JSON", async ({ newDevice }) => {
      const from = await newDevice({ dist: writer.dist, sync: false });
      const to = await newDevice({ dist: reader.dist, sync: false });
      const { snapshot } = await fill(onDevice(from));
      const file = await from.page.evaluate(() => plan.export("json"));
      expect(await to.page.evaluate((file) => plan.import(file), file)).toMatchObject({ ok: true });
      expect(outline(await to.snapshot())).toBe(outline(snapshot));
    });

    onBothServers(() => {
      test("stored on the server", async ({ server }) => {
        const chats = ["plain", "Größe 🚀 a/b %41"].map((id) => overHttp(new Chat(server, id)));
        await serverRuns(server, writer);
        const stored = await Promise.all(chats.map(fill));
        await serverRuns(server, reader);
        for (const [index, chat] of chats.entries()) await expectWhole(chat, stored[index]);
      });
    });
  });
}
