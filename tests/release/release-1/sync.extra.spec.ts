// Pages and servers are updated at different times, so each release syncs with the other.

import { cp } from "node:fs/promises";
import { onBothServers } from "../../servers/support/fixtures.js";
import { callsOf, deviceRuns, expect, onDevice, serverRuns, test } from "./fixtures.js";
import { CURRENT, RELEASE_1 } from "./release.js";

for (const [ofPage, ofServer] of [
  [RELEASE_1, CURRENT],
  [CURRENT, RELEASE_1],
]) {
  test.describe(`the page of ${ofPage.name} with the server of ${ofServer.name}`, () => {
    test.beforeEach(({ server }) => serverRuns(server, ofServer));

    onBothServers(() => {
      test("edits flow both ways, merge after being offline, and a delete arrives", async ({
        chat,
        newDevice,
      }) => {
        const [build, deploy, announce] = await chat.write("Ship it", "Build", "Deploy", "Announce");
        const [device, other] = [
          await newDevice({ dist: ofPage.dist }),
          await newDevice({ dist: ofServer.dist }),
        ];
        const { agent, user } = callsOf(onDevice(device));
        await device.shows(await chat.snapshot());
        await other.type("From the other");
        await other.settles();
        await device.shows(await chat.snapshot());

        await device.goOffline();
        await device.type("Offline");
        await agent("todo_update", { id: build, status: "done" });
        await agent("todo_update", { id: announce, title: "Too late" });
        await chat.post("/user/remove", { id: announce });
        await chat.post("/tools/todo_update", { id: deploy, status: "in_progress" });
        await device.goOnline();
        await device.reaches({ sync: "live", unsent: 0, refused: [{ code: "removed_by_user" }] });
        expect(await chat.outline()).toBe(
          "Ship it (active)\n  [x] Build\n  [~] Deploy\n[ ] From the other\n[ ] Offline",
        );

        await user("restore", { id: announce });
        await device.settles();
        expect(await chat.outline()).toContain("[ ] Announce");
        for (const each of [device, other]) await each.shows(await chat.snapshot());

        await other.page.evaluate(() => plans.delete(plan.chatId));
        await device.reaches({ sync: "deleted" });
      });

      test("a server that is restored from a backup is refilled", async ({
        chat,
        server,
        newDevice,
      }, info) => {
        await chat.write("Task", "Step");
        await server.kill();
        await cp(server.data, info.outputPath("backup"), { recursive: true });
        await server.start();
        const device = await newDevice({ dist: ofPage.dist });
        await device.type("After the backup");
        await (await device.settles()).goOffline();

        await server.destroy();
        await cp(info.outputPath("backup"), server.data, { recursive: true });
        await server.start();
        // Only this release's server notices a restore once it is ahead of the device again.
        const since = ofServer === CURRENT ? ["One", "Two"] : [];
        for (const title of since) await chat.post("/tools/todo_add", { group: "Task", title });
        await device.goOnline();
        await expect
          .poll(() => chat.outline())
          .toBe(`${["Task (pending)", "Step", ...since].join("\n  [ ] ")}\n[ ] After the backup`);
        await device.shows(await chat.snapshot());
      });

      test("a plan made before sync was turned on is uploaded", async ({ chat, newDevice }) => {
        const device = await newDevice({ dist: ofPage.dist, sync: false });
        await callsOf(onDevice(device)).agent("todo_add", { group: "Task", title: "Step", note: "soon" });
        await device.type("Mine");
        await (await device.open()).settles();
        expect(await chat.outline()).toBe("Task (pending)\n  [ ] Step // soon\n[ ] Mine");
        await device.shows(await chat.snapshot());
      });
    });
  });
}

onBothServers(() => {
  test("what release 1 left unsent arrives once, after page and server are updated", async ({
    chat,
    server,
    newDevice,
  }) => {
    await serverRuns(server, RELEASE_1);
    const device = await newDevice({ dist: RELEASE_1.dist });
    await device.type("Sent");
    await (await device.settles()).goOffline();
    await device.type("Unsent");

    await serverRuns(server, CURRENT);
    await (await deviceRuns(device, CURRENT)).reaches({ sync: "offline", unsent: 1 });
    await device.goOnline();
    await device.reaches({ sync: "live", unsent: 0, refused: [] });
    expect(await chat.outline()).toBe("[ ] Sent\n[ ] Unsent");
    await device.shows(await chat.snapshot());
  });
});
