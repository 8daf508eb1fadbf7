// Two of `chatplan serve --database` on one PostgreSQL. embedded/processes.extra.spec.ts has them under load.

import { overHttp } from "../engine/conformance/http.js";
import { loadScenarios, runScenario } from "../engine/conformance/scenario.js";
import { Postgres } from "../support/postgres.js";
import { Chat, titles } from "./support/chat.js";
import { test as base } from "./support/device.js";
import { expect } from "./support/fixtures.js";
import { Server } from "./support/server.js";
import { helloFrame } from "./support/socket.js";

/** `elsewhere` is the same chat, on a second server. */
const test = base.extend<{ elsewhere: Chat }>({
  elsewhere: async ({ chat, server }, use) => {
    const twin = await server.twin();
    await use(new Chat(twin, chat.id));
    await twin.kill();
  },
});

test.use({ kind: "go-postgres" });

test("every scenario passes with its calls alternating between them", async ({ chat, elsewhere }) => {
  test.setTimeout(240_000);
  for (const scenario of loadScenarios()) {
    const { id } = new Chat(chat.server);
    const drivers = [chat, elsewhere].map(({ server }) => overHttp(new Chat(server, id)));
    let calls = 0;
    await runScenario(scenario, {
      run: (call) => drivers[calls++ % 2].run(call),
      snapshot: () => drivers[(calls + 1) % 2].snapshot(),
    });
  }
});

test("a page's socket on one hears the changes, the activity and the deletion on the other", async ({
  elsewhere,
  newDevice,
}) => {
  const device = await (await newDevice()).settles();
  // With the page's clock stopped it cannot be a poll or a reconnection that brings the news.
  await device.page.clock.install();
  await device.page.clock.pauseAt(Date.now() + 5000);
  await elsewhere.write("Task", "Step");
  await device.shows(await elsewhere.snapshot());
  for (const activity of ["working", "waiting", "idle", "working"] as const) {
    await elsewhere.request("POST", "/agents/scout/activity", { body: { activity } });
    await device.reaches({ activity });
  }
  await elsewhere.request("DELETE");
  await device.reaches({ activity: "idle" });
  await device.shows(await elsewhere.snapshot());
});

test("a server does not tell its sockets of its own writes twice", async ({ chat, elsewhere }) => {
  const socket = await chat.socket();
  socket.wire.send(await helloFrame());
  await socket.hear("state");
  await chat.request("POST", "/activity", { body: { activity: "waiting" } });
  await chat.write("Task", "Step");
  await chat.post("/tools/todo_list", {}, { "idempotency-key": "1" });
  // Notices come in order, so by this one the others have been dealt with.
  await elsewhere.request("POST", "/activity", { body: { activity: "working" } });
  expect(await socket.hear("activity", 2)).toMatchObject([{ activity: "waiting" }, { activity: "working" }]);
  expect(socket.ofType("delta")).toHaveLength(1);
  expect(socket.ofType("changed")).toEqual([]);
});

base("an outage gives a clear error, the next call works, and no socket misses a change", async () => {
  const postgres = await Postgres.start();
  const server = Object.assign(new Server("go-postgres"), { database: await postgres.createDatabase() });
  const twin = await (await server.start()).twin();
  try {
    const chat = new Chat(server);
    const elsewhere = new Chat(twin, chat.id);
    await chat.write("Task", "Before");
    const socket = await elsewhere.socket();
    socket.wire.send(await helloFrame());
    await socket.hear("state");

    await postgres.stop();
    expect(await chat.request("POST", "/user/add", { body: { title: "During" } })).toMatchObject({
      status: 503,
      json: { error: { code: "unavailable", message: expect.stringContaining("cannot reach its database") } },
    });
    await postgres.resume();
    await chat.post("/user/add", { title: "After" });
    expect(titles(await chat.snapshot())).toEqual(["Before", "After"]);
    await socket.hear("changed");
  } finally {
    for (const each of [server, twin]) await each.destroy();
    await postgres.destroy();
  }
});
