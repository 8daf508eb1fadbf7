// The Worker under load and at rest: the Go handlers that it keeps, an overloaded object, and hibernation.

import { once } from "node:events";
import { request } from "node:http";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { ROOT } from "../support/site.js";
import { Chat, numbered, titles } from "./support/chat.js";
import { test } from "./support/device.js";
import { expect } from "./support/fixtures.js";
import type { Server } from "./support/server.js";

/** workerd puts an object to sleep after ten idle seconds. */
const HIBERNATION_MS = 12_000;

test.use({ kind: "worker" });

async function probe(server: Server) {
  await server.kill();
  await server.start(join(ROOT, "tests/servers/workers/probe.jsonc"));
  return async () => (await fetch(`${server.url}/counts`)).json();
}

test("requests that overlap, or are given up halfway, each get their own answer", async ({ server }) => {
  for (const round of numbered("Round", 3)) {
    const quitter = new Chat(server);
    const headers = { authorization: `Bearer ${await quitter.token()}`, "content-length": 100 };
    const abandoned = request(`${quitter.url}/user/add`, { method: "POST", headers, agent: false });
    abandoned.on("error", () => {}).write('{"title":"Never');
    await once(abandoned, "socket");
    const calls = numbered(round, 12).map(async (title) => {
      const chat = new Chat(server);
      expect(await chat.post("/user/add", { title })).toMatchObject({ item: { title } });
      abandoned.destroy();
      expect(titles(await chat.snapshot())).toEqual([title]);
    });
    await Promise.all(calls);
  }
});

test.describe(() => {
  test.use({ alone: true });

  test("an overloaded object is logged, and not tried again", async ({ server }) => {
    const counts = await probe(server);
    const chat = new Chat(server, "overloaded");
    await expect(chat.agent().call("todo_list")).rejects.toMatchObject({ code: "overloaded" });
    expect(await counts()).toMatchObject({ overloaded: 1 });
    expect(await (await chat.socket()).closed).toBe(1011);
    await expect.poll(() => server.log.match(/"code":"overloaded"/g)).toHaveLength(2);
  });

  test("a tab that waits for an answer lets the object hibernate", { tag: "@extra" }, async ({
    chat,
    server,
    newDevice,
  }) => {
    test.setTimeout(120_000);
    const counts = await probe(server);
    const asking = await (await newDevice()).settles();
    await asking.page.evaluate(async () => {
      await plan.call("todo_add", { group: "Task", title: "Step" });
      plan.setActivity("waiting");
    });
    await asking.settles();

    // Only waking it shows that it slept, so each try leaves it alone for long enough.
    const hasSlept = async () => {
      await setTimeout(HIBERNATION_MS);
      await chat.snapshot();
      return (await counts()).woken > 1;
    };
    await expect.poll(hasSlept, { timeout: 6 * HIBERNATION_MS }).toBe(true);
    await asking.reaches({ sync: "live", activity: "waiting" });
    const other = await newDevice({ token: () => chat.token(["user"]) });
    await expect(other.page.getByText("Needs your answer").first()).toBeVisible();
  });

  test("a wait outlives the process, also in a chat that has no plan", async ({ chat, server }) => {
    const agent = await chat.socket(["agent"]);
    agent.wire.send('{"type":"activity","format":3,"activity":"waiting","ttl":600000,"n":1}');
    await agent.hear("activity");
    agent.wire.close();
    await agent.closed;
    await server.kill();
    await server.start();
    const [greeting] = await (await chat.socket()).hear("activity");
    expect(greeting.activity).toBe("waiting");
    expect(greeting.ttl).toBeGreaterThan(30_000);
  });
});
