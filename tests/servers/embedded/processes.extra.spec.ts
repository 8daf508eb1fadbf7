// Two processes share one database, and requests alternate between them, as on a serverless host.

import { runTurn } from "../../../web/src/agent/turn/index.js";
import { Chat, numbered, titles } from "../support/chat.js";
import { test as base } from "../support/device.js";
import { expect, onServers } from "../support/fixtures.js";
import type { Server } from "../support/server.js";

const test = base.extend<{ twin: Server }>({
  twin: async ({ server }, use) => {
    const twin = await server.twin();
    await use(twin);
    await twin.kill();
  },
});

test.use({ alone: true });

/** A step's title is its call's id too. */
const add = (chat: Chat, title: string) =>
  chat.post("/tools/todo_add", { group: "Task", title }, { "idempotency-key": title });

onServers(["better-sqlite3", "node-sqlite", "pg", "postgres", "go-postgres"], () => {
  test("1,000 concurrent calls on one chat lose nothing", async ({ chat, twin }) => {
    test.setTimeout(180_000);
    const chats = [chat, new Chat(twin, chat.id)];
    const steps = numbered("Step", 1000);
    const results = await Promise.all(steps.map((title, index) => add(chats[index % 2], title)));
    expect(results.filter(({ ok }) => !ok)).toEqual([]);
    for (const each of chats) expect(titles(await each.snapshot()).sort()).toEqual(steps.toSorted());
  });

  test("an edit's turn in one ends the old turn in the other", async ({ chat, twin }) => {
    const ran: string[] = [];
    const book = (city: string) => [
      { name: "todo_add", args: { group: "Trip", title: city, status: "in_progress" } },
      { name: "book", args: city },
    ];
    const options = { key: "ask", maxSteps: 2, tools: { book: (city) => `${ran.push(city)}` } };
    let requests = 0;
    await runTurn(chat.agent(), options, async (old) => {
      requests++;
      await runTurn(new Chat(twin, chat.id).agent(), { ...options, maxSteps: 1 }, ({ run }) =>
        run(book("Rome")).then(String),
      );
      return String(await old.run(book("Paris")));
    });
    expect([ran, titles(await chat.snapshot()), requests]).toEqual([["Rome"], ["Rome"], 1]);
  });

  test("killing one loses nothing acknowledged, and a retry on the other adds nothing twice", async ({
    chat,
    twin,
  }) => {
    const chats = [chat, new Chat(twin, chat.id)];
    const steps = numbered("Step", 120);
    const acknowledged: string[] = [];
    let left = 20;
    let killed: Promise<void> | undefined;
    const calls = steps.map(async (title, index) => {
      await add(chats[index % 2], title);
      acknowledged.push(title);
      if (index % 2 === 1 && --left === 0) killed = twin.kill();
    });
    await Promise.allSettled(calls);
    expect(killed).toBeDefined();
    await killed;
    expect(titles(await chat.snapshot())).toEqual(expect.arrayContaining(acknowledged));
    for (const title of steps) if (!acknowledged.includes(title)) await add(chat, title);
    expect(titles(await chat.snapshot()).sort()).toEqual(steps.toSorted());
  });
});

onServers(["node-sqlite", "pg", "go-postgres"], () => {
  test.use({ transport: "http" });

  test("a page follows an agent in the other process within 1.5 s of its own clock", async ({
    chat,
    twin,
    newDevice,
  }) => {
    const device = await newDevice({ token: () => chat.token(["user"]) });
    const { page } = device;
    let requests = 0;
    await page.route("**/sync", (route) => {
      const { pathname } = new URL(route.request().url());
      return route.continue({ url: [chat.server, twin][requests++ % 2].url + pathname });
    });
    await page.clock.install();
    await (await device.open()).settles();
    await device.type("Mine");
    await device.settles();

    const elsewhere = new Chat(twin, chat.id);
    const agent = elsewhere.agent();
    agent.setActivity("working");
    await device.reaches({ activity: "working" });
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 3000);
    // Once this shows, the page has just asked, which is the worst moment for a change.
    await add(elsewhere, "First");
    await expect
      .poll(() => page.clock.runFor(100).then(async () => titles(await device.snapshot())), {
        intervals: [20],
      })
      .toContain("First");
    for (const title of numbered("Step", 3)) {
      await add(elsewhere, title);
      // A third of the time is left for the request.
      await page.clock.runFor(1000);
      await device.shows(await elsewhere.snapshot());
    }
    agent.setActivity("idle");
    expect(await chat.outline()).toContain("[ ] Mine");
  });
});
