// A plan is format 1 until the app uses something new. From then on release 1 says so, and changes nothing.

import { overHttp } from "../../engine/conformance/http.js";
import { type Driver, outline } from "../../engine/conformance/scenario.js";
import { titles } from "../../servers/support/chat.js";
import { onBothServers } from "../../servers/support/fixtures.js";
import { callsOf, deviceRuns, expect, onDevice, serverRuns, test } from "./fixtures.js";
import { CURRENT, RELEASE_1 } from "./release.js";

/** Lays out two steps and starts the first. */
async function begin(driver: Driver): Promise<string[]> {
  const todos = [{ title: "Build", status: "in_progress" }, "Deploy"];
  await callsOf(driver).agent("todo_write", { groups: [{ title: "Ship", todos }] });
  return (await driver.snapshot()).groups[0].todos.map(({ id }) => id);
}

/** Everything that this release adds and that needs no new format. */
async function useWhatFitsFormat1(driver: Driver) {
  const { agent, user, host } = callsOf(driver);
  await host("beginTurn", { key: "turn" });
  const [build, deploy] = await begin(driver);
  const results = [
    await agent("todo_update", { id: build, status: "done", next: deploy }),
    await user("paste", { text: "- One\n- Two" }),
    await host("news"),
    await host("mayWork"),
    await agent("todo_write", { merge: true, groups: [{ title: "Tell", todos: ["Announce"] }] }),
  ];
  await host("brief", { turn: true });
  expect(results).toMatchObject(results.map(() => ({ ok: true })));
  return driver.snapshot();
}

async function expectWorking(driver: Driver, snapshot) {
  expect(await driver.snapshot()).toEqual(snapshot);
  await callsOf(driver).host("rewind", { key: "turn" });
  expect(outline(await driver.snapshot())).toBe("[ ] One\n[ ] Two");
}

test("in IndexedDB and in its export, a plan stays format 1 while nothing needs more", async ({
  newDevice,
}) => {
  const device = await newDevice({ sync: false });
  const snapshot = await useWhatFitsFormat1(onDevice(device));
  const file = await device.page.evaluate(() => plan.export("json"));
  await expectWorking(onDevice(await deviceRuns(device, RELEASE_1, { sync: false })), snapshot);
  expect(await device.page.evaluate((file) => plans.get("copy").import(file), file)).toMatchObject({
    ok: true,
  });
});

const NEW = {
  steering: (id: string) => plan.steer.comment(id, "Gently"),
  review: () => plan.beginTurn("turn", { review: true }),
  "a named agent": (id: string) => plan.agent("scout").call("todo_update", { id, status: "in_progress" }),
  "a link": () => plan.attach({ title: "Log" }),
};

for (const [name, use] of Object.entries(NEW)) {
  test(`after ${name}, release 1 leaves the stored plan as it is`, async ({ newDevice }) => {
    const device = await newDevice({ sync: false });
    const [, deploy] = await begin(onDevice(device));
    expect(await device.page.evaluate(use, deploy)).toMatchObject({ ok: true });
    const snapshot = await device.snapshot();
    const file = await device.page.evaluate(() => plan.export("json"));

    device.dist = RELEASE_1.dist;
    await expect(device.open(false)).rejects.toThrow(/format 2/);
    const codes = await device.page.evaluate((file) => {
      const tries = [
        plan.user.add({ title: "Over" }),
        plan.call("todo_write", { groups: [] }),
        plans.delete(plan.chatId),
        plans.get("copy").import(file),
      ];
      return Promise.all(
        tries.map((attempt) =>
          attempt.then(
            () => "done",
            ({ code }) => code,
          ),
        ),
      );
    }, file);
    expect(codes).toEqual(Array(4).fill("outdated"));
    await device.reaches({ error: "outdated" });

    await deviceRuns(device, CURRENT, { sync: false });
    expect(await device.snapshot()).toEqual(snapshot);
  });
}

onBothServers(() => {
  test("on the server, a plan stays format 1 while nothing needs more", async ({
    chat,
    server,
    newDevice,
  }) => {
    await serverRuns(server, CURRENT);
    const snapshot = await useWhatFitsFormat1(overHttp(chat));
    const [polling, old] = [
      await newDevice({ transport: "http" }),
      await newDevice({ dist: RELEASE_1.dist }),
    ];
    await polling.page.evaluate(() => plan.agent("scout").setActivity("working"));
    await old.reaches({ sync: "live", activity: "working" });
    for (const device of [polling, old]) await device.shows(snapshot);

    await serverRuns(server, RELEASE_1);
    await expectWorking(overHttp(chat), snapshot);
  });

  test("release 1's server leaves a stored plan of format 2 as it is", async ({ chat, server }) => {
    await serverRuns(server, CURRENT);
    await begin(overHttp(chat));
    await chat.agent().attach({ title: "Log" });
    const snapshot = await chat.snapshot();

    await serverRuns(server, RELEASE_1);
    for (const [method, route] of [
      ["GET", ""],
      ["POST", "/tools/todo_list"],
      ["DELETE", ""],
    ]) {
      expect((await chat.request(method, route)).json).toMatchObject({ error: { code: "outdated" } });
    }
    await expect(chat.agent().mayWork()).rejects.toMatchObject({ code: "outdated" });

    await serverRuns(server, CURRENT);
    expect(await chat.snapshot()).toEqual(snapshot);
  });

  test("release 1's pages stop at format 2, and their changes arrive once they are updated", async ({
    chat,
    server,
    newDevice,
  }) => {
    await serverRuns(server, CURRENT);
    const [, deploy] = await begin(overHttp(chat));
    const [watching, away] = [
      await newDevice({ dist: RELEASE_1.dist }),
      await newDevice({ dist: RELEASE_1.dist }),
    ];
    for (const device of [watching, away]) await device.shows(await chat.snapshot());
    await away.goOffline();
    await away.type("Typed away");

    const token = await chat.token(["steer"]);
    expect((await chat.request("POST", "/steer/hold", { token, body: { id: deploy } })).json.ok).toBe(true);
    await watching.reaches({ sync: "outdated" });
    await watching.page.evaluate(() => plan.user.add({ title: "Typed later" }));
    await away.goOnline();
    await away.reaches({ sync: "outdated" });
    expect(titles(await away.snapshot())).toEqual(["Build", "Deploy", "Typed away"]);

    for (const device of [away, watching]) {
      await (await deviceRuns(device, CURRENT)).reaches({ sync: "live", unsent: 0, refused: [] });
    }
    const merged = await chat.snapshot();
    expect(titles(merged)).toEqual(["Build", "Deploy", "Typed away", "Typed later"]);
    expect(merged.groups[0].todos[1].held).toBe(true);
    for (const device of [away, watching]) await device.shows(merged);
  });

  test("a page of format 2 stops at release 1's server, and delivers once that is updated", async ({
    chat,
    server,
    newDevice,
  }) => {
    await serverRuns(server, RELEASE_1);
    const [, deploy] = await begin(overHttp(chat));
    const before = await chat.snapshot();
    const device = await newDevice({ token: () => chat.token(["user", "steer"]) });
    await device.shows(before);
    await device.page.evaluate(
      (id) => Promise.all([plan.steer.hold(id), plan.user.add({ title: "Mine" })]),
      deploy,
    );
    await device.reaches({ sync: "outdated", unsent: 2 });
    expect(await chat.snapshot()).toEqual(before);

    await serverRuns(server, CURRENT);
    await (await device.open()).reaches({ sync: "live", unsent: 0, refused: [] });
    expect(await chat.snapshot()).toMatchObject({
      groups: [{ todos: [{}, { held: true }] }],
      todos: [{ title: "Mine" }],
    });
  });
});
