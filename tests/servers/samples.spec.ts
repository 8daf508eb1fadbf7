// What each store held in each released format still opens, with all that it remembers.

import { cp, readFile } from "node:fs/promises";
import { join } from "node:path";
import { Chat } from "./support/chat.js";
import { expect, onServers, test } from "./support/fixtures.js";
import { SAMPLES, sampleFolder } from "./support/sample.js";

test.use({ alone: true });

async function checkFirstFormat(chat: Chat, { snapshot, call, result }) {
  expect(await chat.post("/tools/todo_add", call, { "idempotency-key": "call-1" })).toEqual(result);
  expect(await chat.snapshot()).toEqual(snapshot);
  expect((await chat.post("/tools/todo_list")).hints).toContainEqual({
    code: "user_added",
    id: snapshot.todos[0].id,
  });
  expect(await chat.post("/tools/todo_add", { group: "Ship it", title: "Announce" })).toMatchObject({
    error: { code: "removed_by_user" },
  });
  await chat.post("/rewind", { key: "planned" });
  expect(await chat.outline()).toBe(
    "Ship it (pending)\n  [ ] Build\n  [ ] Deploy\n[ ] Café ☕ // Two\nlines",
  );
}

async function checkSteered(chat: Chat, snapshot) {
  expect(await chat.snapshot()).toEqual(snapshot);
  const [research, draft, proofread, publish] = snapshot.groups[0].todos;
  expect([research, draft, proofread, publish]).toMatchObject([
    { agent: "scout", links: [{ title: "Sources" }] },
    { pinned: true, userNote: "Keep it short" },
    { origin: "user" },
    { held: true },
  ]);
  expect((await chat.post("/news")).text).toContain("Keep it short");
  const refusal = async (args: object) => (await chat.post("/tools/todo_update", args)).error?.code;
  expect(await refusal({ id: draft.id, title: "Draft" })).toBe("pinned");
  expect(await refusal({ id: publish.id, status: "in_progress" })).toBe("needs_approval");
}

for (const [name, kinds] of Object.entries(SAMPLES)) {
  onServers(kinds, () => {
    for (const format of [1, 2]) {
      test(`a database of format ${format} still opens, with all that it remembers`, async ({ server }) => {
        const folder = sampleFolder(name, format);
        const expected = JSON.parse(await readFile(join(folder, "expected.json"), "utf8"));
        await server.destroy();
        await cp(join(folder, "data"), server.data, { recursive: true });
        await server.start();
        await checkFirstFormat(new Chat(server, "sample"), expected);
        if (format > 1) await checkSteered(new Chat(server, "steered"), expected.steered);
      });
    }
  });
}
