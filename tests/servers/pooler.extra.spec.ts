// Each server on PostgreSQL behind PgBouncer in transaction mode, with no setting for it.

import { storeTests } from "../../web/dist/server.js";
import { startPgBouncer } from "../support/pgbouncer.js";
import { Chat, numbered, titles } from "./support/chat.js";
import { test as base, expect, kindsWith } from "./support/fixtures.js";
import { traitsOf } from "./support/kinds.js";
import { Server, sharedPostgres } from "./support/server.js";
import { helloFrame } from "./support/socket.js";

/** `pair` is two servers that start together on an empty database. */
const test = base.extend<{ pair: Server[] }>({
  pair: async ({ kind, running: _ }, use) => {
    const pooler = await startPgBouncer(await (await sharedPostgres()).createDatabase());
    const pair = [new Server(kind), new Server(kind)];
    try {
      await Promise.all(pair.map((server) => Object.assign(server, { database: pooler.url }).start()));
      await use(pair);
    } finally {
      await Promise.all(pair.map((server) => server.destroy()));
      await pooler.stop();
    }
  },
});

for (const kind of kindsWith("postgres")) {
  test.describe(kind, () => {
    test.use({ kind });

    // There are more callers than a driver has connections, which is when postgres pipelines.
    test("many callers on two servers share a few connections", async ({ pair }) => {
      test.setTimeout(120_000);
      const steps = numbered("Step", 4);
      const calling = Array.from({ length: 60 }, async (_, caller) => {
        const chat = new Chat(pair[caller % 2]);
        for (const title of steps) await chat.post("/user/add", { title });
        return titles(await new Chat(pair[(caller + 1) % 2], chat.id).snapshot());
      });
      expect(await Promise.all(calling)).toEqual(Array(60).fill(steps));
    });

    if (traitsOf(kind).sockets) {
      test("a socket on one hears the changes and the activity on the other", async ({ pair }) => {
        const chat = new Chat(pair[0]);
        const elsewhere = new Chat(pair[1], chat.id);
        const socket = await chat.socket();
        socket.wire.send(await helloFrame());
        await socket.hear("state");
        await elsewhere.write("Task", "Step");
        await socket.hear("changed");
        await elsewhere.request("POST", "/activity", { body: { activity: "waiting" } });
        expect(await socket.hear("activity")).toMatchObject([{ activity: "waiting" }]);
      });
    }

    if (!traitsOf(kind).standalone) {
      test("its store passes storeTests", async ({ pair }) => {
        const verdicts = await (await fetch(`${pair[0].url}/store-tests`)).json();
        expect(verdicts).toEqual(Object.fromEntries(storeTests.map(({ name }) => [name, "passed"])));
      });
    }
  });
}
