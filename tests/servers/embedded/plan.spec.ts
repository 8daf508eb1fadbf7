// `server.get`: what it asks of a store, and what it does when the store fails.

import { expect, test } from "@playwright/test";
import { build } from "esbuild";
import { RECORD_FORMAT } from "../../../web/src/generated/formats.js";
import type { PlanStore } from "../../../web/src/server/index.js";
import { run } from "../../support/run.js";
import { numbered, titles } from "../support/chat.js";
import { memoryStore } from "./memory-store.js";
import { embed, failureOf } from "./rig.js";

const checklist = (count: number) => numbered("- [ ] Item", count).join("\n");

test("a warm call is one query, whose size does not grow with the plan", async () => {
  const right = memoryStore();
  let queries: string[] = [];
  const noting = (name: string, call) => (id, change) => {
    queries.push(change ? `${name} ${change.put.length}` : name);
    return call(id, change);
  };
  const store = Object.fromEntries(Object.entries(right).map(([name, call]) => [name, noting(name, call)]));
  const { server } = embed({ store: store as unknown as PlanStore });
  for (const size of [20, 2000]) {
    const plan = server.get(`chat ${size}`);
    await plan.import(checklist(size));
    await plan.call("todo_list");
    const [{ id }] = (await plan.snapshot()).todos;
    queries = [];
    await plan.call("todo_update", { id, note: "Changed" });
    await plan.brief();
    // Now and then a page of the trail goes along.
    expect(queries).toEqual([expect.stringMatching(/^save [12]$/), "head"]);
  }
});

test("a second server lists what an agent dropped", async () => {
  const store = memoryStore();
  const [one, two] = [embed({ store }).plan, embed({ store }).plan];
  const { item } = await one.call("todo_add", { title: "Deploy", group: "Ship" });
  await one.call("todo_remove", { id: item.id });
  expect(await two.dropped()).toEqual([{ id: item.id, title: "Deploy", group: "Ship" }]);
});

test("calls apply in the order made, and a second server sees them", async () => {
  const store = memoryStore();
  const [one, two] = [embed({ store }).plan, embed({ store }).plan];
  await two.user.add({ title: "First" });
  await Promise.all(numbered("Item", 20).map((title) => one.user.add({ title })));
  expect(titles(await two.snapshot())).toEqual(["First", ...numbered("Item", 20)]);
});

for (const stored of [false, true]) {
  test(`after a save that ${stored ? "lost its answer" : "failed"}, the same call applies once`, async () => {
    const right = memoryStore();
    let down = false;
    const save: PlanStore["save"] = async (id, change) => {
      const saved = (stored || !down) && (await right.save(id, change));
      if (down) throw Object.assign(new AggregateError([]), { code: "ECONNREFUSED" });
      return saved;
    };
    const { plan } = embed({ store: { ...right, save } });
    const add = (title: string) => plan.call("todo_add", { group: "Task", title }, { callId: title });
    await add("One");
    down = true;
    await expect(add("Two")).rejects.toMatchObject({
      name: "ChatplanError",
      code: "unavailable",
      message: "The plan's database failed.",
      cause: { code: "ECONNREFUSED" },
    });
    down = false;
    expect(titles(await plan.snapshot())).toEqual(stored ? ["One", "Two"] : ["One"]);
    await add("Two");
    expect(titles(await plan.snapshot())).toEqual(["One", "Two"]);
  });
}

const SPOILS: [string, string, (records: Map<string, string>) => unknown][] = [
  ["a newer format", "outdated", (records) => records.set("head", `{"format":${RECORD_FORMAT + 1}}`)],
  ["no head", "damaged", (records) => records.delete("head")],
  ["a head that is cut off", "damaged", (records) => records.set("head", '{"key":"head","current":"Secret')],
  ["a head with a wrong member", "damaged", (records) => records.set("head", '{"stamp":"s1","format":"x"}')],
  ["a head that is null", "damaged", (records) => records.set("head", "null")],
];

for (const [name, code, spoil] of SPOILS) {
  test(`a chat with ${name} is reported as ${code} and left as it is, short of a delete`, async () => {
    const chats = new Map<string, Map<string, string>>();
    const { plan, server, post } = embed({ store: memoryStore(chats) });
    await plan.user.add({ title: "Secret" });
    spoil(chats.get("c"));
    const before = structuredClone(chats);
    for (const call of [() => plan.user.add({ title: "More" }), plan.snapshot]) {
      await expect(call()).rejects.toMatchObject({ code, message: expect.not.stringContaining("Secret") });
    }
    expect((await failureOf(await post("c/sync", '{"type":"hello"}')))[1]).toBe(code);
    expect(chats).toEqual(before);

    if (code === "outdated") {
      await expect(server.delete("c")).rejects.toMatchObject({ code });
      expect(chats).toEqual(before);
    } else {
      await server.delete("c");
      expect([...chats.get("c").keys()]).toEqual(["head"]);
      expect(await plan.user.add({ title: "Anew" })).toMatchObject({ ok: true });
    }
  });
}

test("a plan is forked, exported and deleted, and what the user removed stays out of the fork", async () => {
  const { plan, server } = embed();
  await plan.call("todo_write", { groups: [{ title: "Task", todos: ["Keep", "Cut"] }] });
  await plan.user.remove((await plan.snapshot()).groups[0].todos[1].id);
  expect(await plan.fork("copy")).toMatchObject({ ok: true });
  expect(await plan.fork("copy")).toMatchObject({ error: { code: "exists" } });
  await server.delete("c");

  const copy = server.get("copy");
  expect(await copy.export("markdown")).toContain("- [ ] Keep");
  expect(await copy.call("todo_add", { group: "Task", title: "Cut" })).toMatchObject({
    error: { code: "removed_by_user" },
  });
  expect(titles(await plan.snapshot())).toEqual([]);
  expect(() => server.get("")).toThrow(RangeError);
});

test("onUserEdit hears of the user's edits alone, may use the plan, and cannot fail an edit", async () => {
  const heard: string[] = [];
  const { plan, server, errors, settled } = embed({
    async onUserEdit(chatId) {
      heard.push((await server.get(chatId).news()).text);
      throw new Error("the queue is down");
    },
  });
  await plan.call("todo_add", { group: "Task", title: "Step" });
  await plan.user.remove("nosuch");
  expect(await plan.user.add({ title: "Mine" })).toMatchObject({ ok: true });
  await settled();
  expect(heard).toEqual([expect.stringContaining("Mine")]);
  expect(errors).toMatchObject([{ message: "onUserEdit failed: the queue is down" }]);
});

// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a test's needs from this pattern.
test("it runs when a bundler has made one file of the app", async ({}, info) => {
  const contents = `
    import { createPlanServer } from "chatplan/server";
    import { memoryStore } from "./memory-store.js";
    createPlanServer({ store: memoryStore() }).get("c").brief().then(({ open }) => console.log(open));`;
  const outfile = info.outputPath("app.cjs");
  await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    platform: "node",
    outfile,
  });
  expect(await run(info.outputDir, [process.execPath, outfile], {})).toBe("0\n");
});
