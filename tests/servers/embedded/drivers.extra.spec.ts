// The stores of chatplan/server, on their real drivers and databases.

import { createRequire } from "node:module";
import { join } from "node:path";
import { POSTGRES_SCHEMA, postgresStore, SQLITE_SCHEMA, storeTests } from "../../../web/dist/server.js";
import { Postgres } from "../../support/postgres.js";
import { run } from "../../support/run.js";
import { ROOT } from "../../support/site.js";
import { openStore } from "../apps/stores.js";
import { numbered, titles } from "../support/chat.js";
import { expect, kindsWith, onServers, test } from "../support/fixtures.js";
import { traitsOf } from "../support/kinds.js";
import { type Server, sharedPostgres } from "../support/server.js";
import { helloFrame } from "../support/socket.js";
import { embed } from "./rig.js";

/** Runs statements on a server's database, behind its back, and gives the last one's rows. */
async function sql({ database, data }: Server, ...statements: string[]): Promise<string> {
  if (database) return (await sharedPostgres()).sql(database, statements.join(";"));
  const db = new (createRequire(new URL("../drivers/", import.meta.url))("better-sqlite3"))(
    join(data, "app.db"),
  );
  try {
    const last = statements.at(-1)?.startsWith("SELECT") ? statements.pop() : "SELECT 1";
    return JSON.stringify(db.exec(statements.join(";")).prepare(last).all());
  } finally {
    db.close();
  }
}

test.use({ alone: true });

onServers(["better-sqlite3", "node-sqlite", "pg", "postgres"], (kind) => {
  const schema = traitsOf(kind).postgres ? POSTGRES_SCHEMA : SQLITE_SCHEMA;

  test("it passes storeTests, in tables that the app's own migration made", async ({ server }) => {
    await sql(server, schema);
    const verdicts = await (await fetch(`${server.url}/store-tests`)).json();
    expect(verdicts).toEqual(Object.fromEntries(storeTests.map(({ name }) => [name, "passed"])));
  });

  test("tables that a newer version takes over are left alone, by a warm process too", async ({
    chat,
    server,
  }) => {
    const ROWS = "SELECT * FROM chatplan_records ORDER BY key";
    await chat.write("Task", "Step");
    const before = await sql(server, "UPDATE chatplan_format SET version = 2", ROWS);
    for (let tries = 0; tries < 2; tries++) {
      const { json } = await chat.request("POST", "/user/add", { body: { title: "More" } });
      expect(json.error.code).toBe("outdated");
    }
    expect((await chat.request("DELETE")).status).toBe(409);
    expect(await sql(server, ROWS)).toBe(before);
  });

  test("a write that fails halfway stores nothing, and the next one works", async ({ chat, server }) => {
    await sql(server, schema.replace(/value text NOT NULL/i, "$& CHECK (value NOT LIKE '%Doomed%')"));
    await chat.write("Task", "Step");
    const groups = [{ title: "Task", todos: ["Other", "Doomed"] }];
    const { json } = await chat.request("POST", "/tools/todo_write", { body: { groups } });
    expect(json.error.code).toBe("unavailable");
    await chat.post("/user/add", { title: "Mine" });
    expect(await chat.outline()).toBe("Task (pending)\n  [ ] Step\n[ ] Mine");
  });
});

for (const driver of kindsWith("postgres").filter((kind) => !traitsOf(kind).standalone)) {
  test(`${driver}: a database that is down gives a clear error, and the next call works`, async () => {
    const postgres = await Postgres.start();
    const { store, close } = openStore(driver, await postgres.createDatabase());
    const { plan } = embed({ store });
    try {
      for (const title of ["Cold", "Warm"]) {
        await postgres.stop();
        await expect(plan.user.add({ title })).rejects.toMatchObject({
          code: "unavailable",
          message: "The plan's database failed.",
          cause: { message: expect.stringMatching(/ECONN|connection/i) },
        });
        await postgres.resume();
        expect(await plan.user.add({ title })).toMatchObject({ ok: true });
      }
      expect(titles(await plan.snapshot())).toEqual(["Cold", "Warm"]);
    } finally {
      await close();
      await postgres.destroy();
    }
  });

  test(`${driver}: read looks up its keys, and scans no chat`, async ({ running: _ }) => {
    const postgres = await sharedPostgres();
    const url = await postgres.createDatabase();
    await postgres.sql(
      url,
      `${POSTGRES_SCHEMA}
      INSERT INTO chatplan_records SELECT 'c', n, repeat('x', 200) FROM generate_series(1, 2000) AS n`,
    );
    const { store, close } = openStore(driver, url);
    expect(await store.read("c", ["7", "1500", "absent"])).toHaveLength(2);
    // A connection reports what it has read when it ends.
    await close();
    const rowsRead = `SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_user_tables WHERE relname = 'chatplan_records'`;
    await expect.poll(() => postgres.sql(url, rowsRead)).toBe("2");
  });

  test(`${driver}: servers that start together share the tables, also where transactions are serializable`, async ({
    running: _,
  }) => {
    const postgres = await sharedPostgres();
    const url = await postgres.createDatabase();
    await postgres.sql(
      url,
      `ALTER DATABASE ${new URL(url).pathname.slice(1)} SET default_transaction_isolation = serializable`,
    );
    const opened = numbered("Server", 6).map((title) => ({ title, ...openStore(driver, url) }));
    const plans = opened.map(({ store }) => embed({ store }).plan);
    await Promise.all(plans.map((plan, index) => plan.user.add({ title: opened[index].title })));
    expect(titles(await plans[0].snapshot()).sort()).toEqual(numbered("Server", 6));
    expect(await postgres.sql(url, "SELECT version FROM chatplan_format")).toBe("1");
    await Promise.all(opened.map(({ close }) => close()));
  });
}

test("SQLite: a call waits out the app's own transaction, whose rollback cannot take it back", async () => {
  const { store, driver } = openStore("better-sqlite3", ":memory:");
  const { plan } = embed({ store });
  await plan.user.add({ title: "Before" });
  driver.exec("BEGIN");
  const adding = plan.user.add({ title: "During" });
  await new Promise(setImmediate);
  driver.exec("ROLLBACK");
  await adding;
  expect(titles(await plan.snapshot())).toEqual(["Before", "During"]);
});

test("SQLite: a full disk is reported as quota", async () => {
  const { store, driver } = openStore("better-sqlite3", ":memory:");
  const { plan } = embed({ store });
  await plan.user.add({ title: "Before" });
  driver.exec("PRAGMA max_page_count = 1");
  await expect(plan.user.add({ title: "Large", note: "é".repeat(4000) })).rejects.toMatchObject({
    code: "quota",
  });
  expect(titles(await plan.snapshot())).toEqual(["Before"]);
});

onServers(["go-postgres"], () => {
  for (const name of ["pg", "postgres"]) {
    test(`${name}: with notify, the Go server's sockets hear an agent in the app`, async ({
      chat,
      server,
    }) => {
      const { driver, close } = openStore(name, server.database);
      const plan = embed({ store: postgresStore(driver, { notify: true }) }).server.get(chat.id);
      const socket = await chat.socket();
      socket.wire.send(await helloFrame());
      await socket.hear("state");
      await plan.call("todo_add", { group: "Task", title: "From Node" });
      await socket.hear("changed");
      for (const activity of ["waiting", "idle"] as const) {
        plan.setActivity(activity);
        await expect.poll(() => socket.ofType("activity").at(-1)).toMatchObject({ activity });
      }
      expect(titles(await chat.snapshot())).toEqual(["From Node"]);
      await close();
    });
  }
});

test("each driver's own types fit its store", async () => {
  expect(await run(ROOT, ["node_modules/.bin/tsc", "-p", "tests/servers/drivers"])).toBe("");
});

onServers(["better-sqlite3", "node-sqlite"], () => {
  test("a deleted chat's text is neither in the file nor in its log", async ({ chat, server }) => {
    await chat.write("Private", ...numbered("Find a clinic", 30));
    expect(server.onDisk().includes("clinic")).toBe(true);
    await chat.request("DELETE");
    expect(server.onDisk().includes("clinic")).toBe(false);
  });
});
