import { cp } from "node:fs/promises";
import type { Result } from "../../web/src/model/types.js";
import { numbered, titles } from "./support/chat.js";
import { onEveryLink, test } from "./support/device.js";
import { expect } from "./support/fixtures.js";

const newsIn = (result: Result) =>
  result.ok ? result.hints.filter(({ code }) => /^user_|^not_/.test(code)) : result;

onEveryLink(() => {
  test("a user edits offline while a server agent works, then reconnects", async ({ chat, newDevice }) => {
    const agent = chat.agent();
    const [build, deploy, announce] = await chat.write("Ship it", "Build", "Deploy", "Announce");
    const [laptop, phone] = [await newDevice({ token: () => chat.token(["user"]) }), await newDevice()];
    await laptop.shows(await chat.snapshot());

    await laptop.goOffline();
    await laptop.type("Update the changelog");
    await laptop.page.evaluate((id) => plan.user.remove(id), announce);
    await laptop.open();
    await laptop.reaches({ sync: "offline", unsent: 2 });
    await agent.call("todo_update", { id: build, status: "done" });
    await agent.call("todo_update", { id: deploy, status: "in_progress" });
    await agent.call("todo_update", { id: announce, note: "On the blog" });

    await laptop.goOnline();
    await laptop.reaches({ sync: "live", unsent: 0, refused: [] });
    expect(await chat.outline()).toBe(
      "Ship it (active)\n  [x] Build\n  [~] Deploy\n[ ] Update the changelog",
    );
    const merged = await chat.snapshot();
    for (const device of [laptop, phone]) await device.shows(merged);
    await expect(phone.page.getByText("Update the changelog").first()).toBeVisible();

    const news = [
      { code: "user_added", id: merged.todos[0].id },
      { code: "user_removed", id: announce },
    ];
    const told = newsIn(await agent.call("todo_list"));
    expect(told).toEqual(expect.arrayContaining(news));
    expect(told).toHaveLength(2);
    await (await laptop.open()).settles();
    expect(newsIn(await agent.call("todo_list"))).toEqual([]);
    expect(await agent.call("todo_add", { after: deploy, title: "Announce" })).toMatchObject({
      error: { code: "removed_by_user" },
    });
  });

  test("a change that the server refuses is undone, shown and told, and the rest applies", async ({
    chat,
    newDevice,
  }) => {
    const [one, two, three] = await chat.write("Task", "One", "Two", "Three");
    const device = await (await newDevice()).settles();
    await device.goOffline();
    await device.page.evaluate((id) => plan.call("todo_update", { id, title: "Renamed" }), one);
    await device.page.evaluate((id) => plan.call("todo_update", { id, status: "in_progress" }), two);
    await chat.post("/user/remove", { id: one });
    await chat.post("/tools/todo_update", { id: three, status: "in_progress" });

    await device.goOnline();
    await device.reaches({ unsent: 0, refused: [{ code: "removed_by_user", id: one }] });
    expect(await chat.outline()).toBe("Task (active)\n  [~] Two\n  [ ] Three");
    await device.shows(await chat.snapshot());
    const list = () => device.page.evaluate(() => plan.call("todo_list"));
    expect(newsIn(await list())).toContainEqual({ code: "not_applied", id: one });
    expect(newsIn(await list())).toEqual([]);
  });

  test("offline changes merge field by field, and groups by title", async ({ chat, newDevice }) => {
    const [shared, finished] = await chat.write("Task", "Shared", "Finished");
    const device = await (await newDevice()).settles();
    await device.goOffline();
    await device.page.evaluate(
      async ([shared, finished]) => {
        await plan.call("todo_update", { id: shared, note: "From the device" });
        await plan.call("todo_update", { id: finished, title: "Renamed too late" });
        await plan.call("todo_add", { group: "next task", title: "From the device" });
      },
      [shared, finished],
    );
    await chat.post("/tools/todo_update", { id: shared, title: "Renamed", note: "From the server" });
    await chat.post("/tools/todo_update", { id: finished, status: "done" });
    await chat.post("/tools/todo_add", { group: "Next task", title: "From the server" });

    await device.goOnline();
    await device.reaches({ unsent: 0, refused: [{ code: "done_is_history", id: finished }] });
    expect((await chat.outline()).split("\n")).toEqual([
      ...["Task (pending)", "  [ ] Renamed // From the device", "  [x] Finished"],
      ...["Next task (pending)", "  [ ] From the server", "  [ ] From the device"],
    ]);
    await device.shows(await chat.snapshot());
  });

  test("each change that is sent needs its own role", async ({ chat, newDevice }) => {
    await chat.write("Task", "Step");
    const forbidden = { code: "forbidden" };
    const refusals = { read: [forbidden, forbidden], user: [forbidden], agent: [forbidden] };
    for (const role of ["read", "user", "agent"] as const) {
      const device = await (await newDevice({ token: () => chat.token([role]) })).settles();
      await device.page.evaluate(async (role) => {
        await plan.call("todo_add", { group: "Task", title: `Step by ${role}` });
        await plan.user.add({ title: `Item by ${role}` });
      }, role);
      await device.reaches({ unsent: 0, refused: refusals[role] });
      await device.shows(await chat.snapshot());
    }
    expect(titles(await chat.snapshot())).toEqual(["Step", "Step by agent", "Item by user"]);
  });

  test("a plan that was local first is uploaded whole, once its token has the roles", async ({
    chat,
    newDevice,
  }) => {
    let token = await chat.token(["read"]);
    const device = await newDevice({ sync: false, token: () => token });
    await device.page.evaluate(async () => {
      const todos = [
        { title: "Done", status: "done" },
        { title: "Going", status: "in_progress", note: "Why" },
        "Cut",
      ];
      await plan.call("todo_write", { groups: [{ title: "Task", todos }] });
      await plan.user.remove(plan.snapshot().groups[0].todos[2].id);
      await plan.user.add({ title: "Mine", note: "Note" });
      await plan.call("todo_update", {
        id: plan.snapshot().todos[0].id,
        status: "blocked",
        note: "Needs a key",
      });
    });
    const local = await device.snapshot();

    await (await device.open()).reaches({ sync: "denied" });
    expect(await chat.outline()).toBe("");
    await device.shows(local);

    token = await chat.token();
    await device.goOnline();
    await device.settles();
    expect(await chat.snapshot()).toEqual({ ...local, revision: expect.any(Number) });
    await device.shows(local);
    expect(await chat.post("/tools/todo_add", { group: "Task", title: "Cut" })).toMatchObject({
      error: { code: "removed_by_user" },
    });
  });

  test("a deleted chat stays deleted when an old device returns", async ({ chat, newDevice }) => {
    await chat.write("Task", "Step");
    const devices = await Promise.all([newDevice(), newDevice(), newDevice()]);
    const [old, watching, deleting] = await Promise.all(devices.map((device) => device.settles()));
    await old.goOffline();
    await old.type("Typed offline");

    await deleting.page.evaluate(() => plans.delete(plan.chatId));
    await old.goOnline();
    for (const device of [watching, old]) {
      await device.reaches({ sync: "deleted", unsent: 0 });
      expect(titles(await device.snapshot())).toEqual([]);
      expect(await device.page.evaluate(() => plans.list())).toEqual([]);
    }
    await (await old.open()).settles();
    expect(await chat.outline()).toBe("");

    await old.type("A fresh start");
    await old.settles();
    expect(await chat.outline()).toBe("[ ] A fresh start");
    await watching.shows(await chat.snapshot());
  });

  test("a fresh token is fetched when one expires, and the user sees no failure", async ({
    chat,
    newDevice,
  }) => {
    let fetched = 0;
    const device = await newDevice({ token: () => chat.token(["user"], ++fetched === 1 ? 2 : undefined) });
    await device.page.evaluate(() => {
      window.failures = [];
      plan.subscribe(() => /denied|offline/.test(plan.status().sync) && failures.push(plan.status().sync));
    });
    await device.type("Before");
    await expect.poll(() => fetched).toBeGreaterThan(1);
    await device.type("After");
    await device.settles();
    expect(titles(await chat.snapshot())).toEqual(["Before", "After"]);
    expect(await device.page.evaluate(() => failures)).toEqual([]);
  });

  test("a refused token loses nothing", async ({ chat, newDevice }) => {
    let token = await chat.token(["user"]);
    const device = await newDevice({ token: () => token });
    await device.type("Before");
    await device.settles();

    token = "signed.out";
    await device.goOffline();
    await device.type("While denied");
    await device.goOnline();
    await device.reaches({ sync: "denied", error: "denied", unsent: 1 });

    token = await chat.token(["user"]);
    await device.goOnline();
    await device.reaches({ sync: "live", unsent: 0, refused: [], error: undefined });
    expect(titles(await chat.snapshot())).toEqual(["Before", "While denied"]);
  });

  test("the agent's activity reaches other devices, and lapses unless renewed", async ({
    chat,
    newDevice,
  }) => {
    const [first, second] = [await (await newDevice()).settles(), await newDevice()];
    const agent = chat.agent();
    for (const activity of ["working", "waiting", "idle"] as const) {
      agent.setActivity(activity);
      await first.reaches({ activity });
    }

    await first.page.evaluate(() => plan.setActivity("working"));
    await second.page.clock.install();
    await (await second.open()).reaches({ activity: "working" });
    // The server's clock does not move, so a poll would bring the lease back.
    await second.goOffline();
    await second.reaches({ activity: "working" });
    await second.page.clock.fastForward(30_000);
    await second.reaches({ activity: "idle" });
  });

  test("two tabs send at the same time, and each change applies once", async ({ chat, newDevice }) => {
    const first = await (await newDevice()).settles();
    const tabs = { Left: first, Right: await first.newTab() };
    const addAll = (all: string[]) => Promise.all(all.map((title) => plan.user.add({ title })));
    await Promise.all(
      Object.entries(tabs).map(([name, tab]) => tab.page.evaluate(addAll, numbered(name, 30))),
    );
    for (const tab of Object.values(tabs)) await tab.reaches({ sync: "live", unsent: 0, refused: [] });

    const stored = await chat.snapshot();
    for (const [name, tab] of Object.entries(tabs)) {
      expect(titles(stored).filter((title) => title.startsWith(name))).toEqual(numbered(name, 30));
      await tab.shows(stored);
    }
  });

  test.describe("with a server that is killed", { tag: "@extra" }, () => {
    test.use({ alone: true });

    test("a server that lost its data is filled again", async ({ chat, server, newDevice }) => {
      await chat.write("Task", "Step");
      const token = () => chat.token(["user"]);
      const devices = await Promise.all([1, 2].map(async () => (await newDevice({ token })).settles()));
      await server.destroy();
      for (const [index, device] of devices.entries()) {
        await device.goOffline();
        await device.type(`Typed on ${index}`);
      }
      await server.start();
      expect(await chat.outline()).toBe("");

      for (const device of devices) {
        await device.goOnline();
        await device.settles();
      }
      expect(await chat.outline()).toBe("Task (pending)\n  [ ] Step\n[ ] Typed on 0\n[ ] Typed on 1");
      for (const device of devices) await device.shows(await chat.snapshot());
    });

    test("a server restored from a backup gets back what a device added since", async ({
      chat,
      server,
      newDevice,
    }, info) => {
      await chat.write("Task", "Step");
      await server.kill();
      await cp(server.data, info.outputPath("backup"), { recursive: true });
      await server.start();
      const device = await newDevice({ token: () => chat.token(["user"]) });
      await device.type("After the backup");
      await device.settles();

      await server.destroy();
      await device.goOffline();
      await cp(info.outputPath("backup"), server.data, { recursive: true });
      await server.start();
      expect(titles(await chat.snapshot())).toEqual(["Step"]);
      // The server is then ahead of the device, so only its history shows what it has lost.
      const since = numbered("Since", 3);
      for (const title of since) await chat.post("/tools/todo_add", { group: "Task", title });
      await device.goOnline();
      await expect
        .poll(async () => titles(await chat.snapshot()))
        .toEqual(["Step", ...since, "After the backup"]);
      await device.shows(await chat.snapshot());
    });

    test("a chat stays deleted when the server is restored to before that", async ({
      chat,
      server,
      newDevice,
    }, info) => {
      await chat.write("Task", "Step");
      await server.kill();
      await cp(server.data, info.outputPath("backup"), { recursive: true });
      await server.start();
      const device = await (await newDevice()).settles();
      await device.page.evaluate(() => plans.delete(plan.chatId));
      expect(await device.page.evaluate(() => plans.list())).toEqual([]);

      await device.goOffline();
      await server.destroy();
      await cp(info.outputPath("backup"), server.data, { recursive: true });
      await server.start();
      expect(titles(await chat.snapshot())).toEqual(["Step"]);
      await device.goOnline();
      await expect.poll(() => chat.outline()).toBe("");
      expect(titles(await device.snapshot())).toEqual([]);
    });

    test("SIGKILL under a device's writes loses and repeats nothing", async ({ chat, server, newDevice }) => {
      const device = await (await newDevice()).settles();
      const adding = device.page.evaluate(
        async (all) => {
          for (const title of all) await plan.user.add({ title });
        },
        numbered("Item", 40),
      );
      await expect.poll(() => chat.outline(), { intervals: [1] }).not.toBe("");
      await Promise.all([server.kill(), adding]);

      await server.start();
      await device.goOnline();
      await device.reaches({ sync: "live", unsent: 0, refused: [] });
      expect(titles(await chat.snapshot())).toEqual(numbered("Item", 40));
    });
  });
});
