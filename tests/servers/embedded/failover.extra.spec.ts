// A failover in which the old primary goes silent: open connections get no answer and no reset, and new ones
// work. host/store/postgres has the same test for Go.

import { once } from "node:events";
import { createRequire } from "node:module";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { postgresStore } from "../../../web/dist/server.js";
import { numbered, titles } from "../support/chat.js";
import { expect, test } from "../support/fixtures.js";
import { sharedPostgres } from "../support/server.js";
import { embed } from "./rig.js";

const driver = createRequire(new URL("../drivers/", import.meta.url));
/** The default of both drivers. */
const POOL_SIZE = 10;

const POOLS = {
  pg(url: string) {
    // By default it closes an idle connection after 10 seconds, silent or not.
    const pool = new (driver("pg").Pool)({ connectionString: url, idleTimeoutMillis: 0 });
    return { pool, query: (statement: string) => pool.query(statement), close: () => pool.end() };
  },
  postgres(url: string) {
    const pool = driver("postgres").default(url);
    return {
      pool,
      query: (statement: string) => pool.unsafe(statement),
      close: () => pool.end({ timeout: 0 }),
    };
  },
};

async function startProxy(database: string) {
  const url = new URL(database);
  const target = Number(url.port);
  const sockets: Socket[] = [];
  const listener = createServer({ allowHalfOpen: true }, (near) => {
    const far = connect(target, "127.0.0.1");
    for (const socket of [near, far]) sockets.push(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  url.port = String((listener.address() as AddressInfo).port);
  return {
    url: url.href,
    failOver() {
      for (const socket of sockets) socket.unpipe();
    },
    close() {
      for (const socket of sockets) socket.destroy();
      listener.close();
    },
  };
}

/** An app on a new database, whose pool has opened all of its connections. */
async function withApp(
  open: (typeof POOLS)["pg"],
  use: (app: Awaited<ReturnType<typeof startApp>>) => Promise<void>,
) {
  const app = await startApp(open);
  try {
    await use(app);
  } finally {
    app.proxy.close();
    await app.close();
  }
}

async function startApp(open: (typeof POOLS)["pg"]) {
  const proxy = await startProxy(await (await sharedPostgres()).createDatabase());
  const { pool, query, close } = open(proxy.url);
  const { server } = embed({ store: postgresStore(pool) });
  /** Adds an item to each of so many chats at once, and gives what became of each call. */
  const round = (chats: number, title: string) =>
    Promise.all(
      numbered("Chat", chats).map((id) =>
        server
          .get(id)
          .user.add({ title })
          .then(
            ({ ok }) => ok,
            ({ code }) => code,
          ),
      ),
    );
  const useEveryConnection = () =>
    Promise.all(Array.from({ length: POOL_SIZE }, () => query("SELECT pg_sleep(0.5)")));
  await round(1, "Before");
  await useEveryConnection();
  return { proxy, server, query, round, useEveryConnection, close };
}

for (const [name, open] of Object.entries(POOLS)) {
  // The cases run together, since each waits 20 seconds for the store to give up.
  test(`${name}: after a silent failover the next round works, and so do the app's queries`, async ({
    running: _,
  }) => {
    test.setTimeout(120_000);
    const failingOver = (callers: number) =>
      withApp(open, async ({ proxy, server, round, useEveryConnection }) => {
        proxy.failOver();
        expect(await round(callers, "During")).toEqual(Array(callers).fill("timeout"));
        expect(await round(2 * POOL_SIZE, "After")).toEqual(Array(2 * POOL_SIZE).fill(true));
        expect(titles(await server.get("Chat 1").snapshot())).toEqual(["Before", "After"]);
        await useEveryConnection();
      });
    const besideTheApp = withApp(open, async ({ server, query, round }) => {
      const holdingAll = Array.from({ length: POOL_SIZE }, () =>
        query("SELECT pg_sleep(23)").then(() => "done"),
      );
      expect(await round(1, "Never sent")).toEqual(["timeout"]);
      expect(await Promise.all(holdingAll)).toEqual(Array(POOL_SIZE).fill("done"));
      expect(await round(1, "After")).toEqual([true]);
      expect(titles(await server.get("Chat 1").snapshot())).toEqual(["Before", "After"]);
    });
    // With one caller, the other connections go silent while they are idle.
    await Promise.all([failingOver(1), failingOver(POOL_SIZE), besideTheApp]);
  });
}
