// What only the Worker has: its secret, its Durable Objects' storage, and an agent beside it.

import { join } from "node:path";
import { ROOT } from "../support/site.js";
import { Chat, request } from "./support/chat.js";
import { expect, test } from "./support/fixtures.js";
import { helloFrame } from "./support/socket.js";

test.use({ kind: "worker", alone: true });

/** Stops the Worker, runs SQL on a chat's database, and starts the Worker again. */
async function query({ server, id }: Chat, sql: string) {
  await server.kill();
  await server.start(join(ROOT, "tests/servers/workers/inspector.jsonc"));
  const rows = await (
    await fetch(server.url, { method: "POST", body: JSON.stringify({ chat: id, sql }) })
  ).json();
  await server.kill();
  await server.start();
  return rows;
}

test("without a good secret it refuses every request, and says why", async ({ server }) => {
  await server.kill();
  server.secret = "s".repeat(31);
  await server.start();
  const { status, json } = await request("GET", `${server.url}/v1/chats/any`);
  expect(status).toBe(503);
  expect(json.error.message).toContain("CHATPLAN_SECRET must hold at least 32 bytes");
  expect((await fetch(`${server.url}/healthz`)).status).toBe(503);
});

test("with half of a webhook's settings it refuses every request, and says why", async ({ server }) => {
  await server.kill();
  server.settings = { CHATPLAN_WEBHOOK_URL: `${server.url}/hook` };
  await server.start();
  const { status, json } = await request("GET", `${server.url}/v1/chats/any`);
  expect([status, json.error.message]).toEqual([503, expect.stringContaining("CHATPLAN_WEBHOOK_SECRET")]);
});

test("chatplan/remote runs in a Worker", async ({ chat, server }) => {
  await server.kill();
  await server.start(join(ROOT, "tests/servers/workers/agent.jsonc"));
  const brief = await (await fetch(server.url, { method: "POST", body: chat.id })).json();
  expect(brief).toMatchObject({ open: 1, text: expect.stringContaining("From a Worker") });
});

test("reading a chat that has nothing stored stores nothing", async ({ chat }) => {
  await chat.snapshot();
  await chat.request("GET", "/export");
  await chat.post("/brief");
  await chat.post("/tools/todo_list", {}, { "idempotency-key": "1" });
  await chat.post("/tools/todo_remove", { id: "nosuch" }, { "idempotency-key": "2" });
  await chat.request("POST", "/activity", { body: { activity: "idle" } });
  const socket = await chat.socket();
  socket.wire.send(await helloFrame());
  await socket.hear("state");
  socket.wire.close();
  await socket.closed;
  expect(await query(chat, "SELECT name FROM sqlite_master")).toEqual([]);
});

const SPOILS = [
  ["tables of a newer version", "UPDATE layout SET version = 2", "outdated", 4426],
  [
    "records of a newer version",
    "UPDATE records SET value = json_set(value, '$.format', 99) WHERE key = 'head'",
    "outdated",
    4426,
  ],
  ["a lost head", "DELETE FROM records WHERE key = 'head'", "damaged", 4500],
  [
    "a head that is cut off",
    "UPDATE records SET value = substr(value, 1, 40) WHERE key = 'head'",
    "damaged",
    4500,
  ],
  ["a lost record", `DELETE FROM records WHERE value LIKE '%"kind":"step"%'`, "damaged", 4500],
  [
    "a record that is cut off",
    "UPDATE records SET value = substr(value, 1, 40) WHERE key LIKE 'node/%'",
    "damaged",
    4500,
  ],
] as const;

const ROWS = "SELECT key, value, version FROM records, layout ORDER BY key";

for (const [name, spoil, code, close] of SPOILS) {
  test(`a chat with ${name} is reported as ${code} and left as it is`, async ({ chat, server }) => {
    await chat.write("Task", "Step");
    const before = await query(chat, `${spoil}; ${ROWS}`);

    await expect(chat.agent().call("todo_add", { group: "Task", title: "More" })).rejects.toMatchObject({
      code,
    });
    expect((await chat.request("GET")).json.error.code).toBe(code);
    const socket = await chat.socket();
    socket.wire.send('{"type":"hello"}');
    expect(await socket.closed).toBe(close);
    await new Chat(server).write("Another chat", "Still works");
    expect(await query(chat, ROWS)).toEqual(before);
  });

  test(`a delete of a chat with ${name} ${code === "damaged" ? "works" : "is refused"}`, async ({ chat }) => {
    await chat.write("Task", "Step");
    const before = await query(chat, `${spoil}; ${ROWS}`);

    const answer = await chat.request("DELETE");
    if (code === "outdated") {
      expect(answer.json.error.code).toBe(code);
      expect(await query(chat, ROWS)).toEqual(before);
    } else {
      expect(answer.status).toBe(204);
      expect(await query(chat, "SELECT key FROM records")).toEqual([{ key: "head" }]);
      await chat.write("Another task", "Works");
      expect(await chat.outline()).toBe("Another task (pending)\n  [ ] Works");
    }
  });
}

test("a write that fails halfway stores nothing, and the next one works", async ({ chat }) => {
  await chat.write("Task", "Step");
  const before = await chat.snapshot();
  const fail =
    "WHEN NEW.key LIKE 'node/%' AND NEW.value LIKE '%Doomed%' BEGIN SELECT RAISE(ABORT, 'broken'); END";
  await query(chat, `CREATE TRIGGER fail BEFORE INSERT ON records ${fail}`);

  const groups = [{ title: "Task", todos: ["Other", "Doomed"] }];
  expect((await chat.request("POST", "/tools/todo_write", { body: { groups } })).status).toBe(503);
  expect(await chat.snapshot()).toEqual(before);
  await chat.post("/user/add", { title: "Mine" });
  expect(await chat.outline()).toBe("Task (pending)\n  [ ] Step\n[ ] Mine");
});
