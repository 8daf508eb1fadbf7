// What chatplan/server reads of a store, and how processes that share one take turns.

import { expect, test } from "@playwright/test";
import { FRAME_FORMAT } from "../../../web/src/generated/formats.js";
import type { PlanStore } from "../../../web/src/server/index.js";
import { numbered, titles } from "../support/chat.js";
import { memoryStore } from "./memory-store.js";
import { embed } from "./rig.js";
import { selectiveStore } from "./selective-store.js";

type Records = Map<string, string>;
type Rig = ReturnType<typeof embed>;

let processes = 0;

/**
 * A process on the one chat `records`, with the queries that it has made. The servers of a test share an engine,
 * which goes by chat ids, so each has an id of its own for the chat.
 */
function newProcess(
  records: Records,
  makeStore: typeof memoryStore = selectiveStore,
  before = async () => {},
) {
  const id = `chat${processes++}`;
  const right = makeStore(new Map([[id, records]]));
  const queries: string[] = [];
  const noting = ([name, call]) => [
    name,
    async (...args) => {
      await before();
      const answer = await call(...args);
      queries.push(name === "read" ? `read ${answer.length}` : name);
      return answer;
    },
  ];
  const rig = embed({ store: Object.fromEntries(Object.entries(right).map(noting)) as PlanStore });
  return { ...rig, id, plan: rig.server.get(id), queries };
}

async function chatOf(items: number) {
  const records: Records = new Map();
  const writer = newProcess(records);
  await writer.plan.import(numbered("- [ ] Item", items).join("\n"));
  return { records, writer };
}

async function poll(
  { post, id }: Pick<Rig, "post"> & { id: string },
  { epoch, version, tag }: Record<string, unknown> = {},
) {
  const hello = {
    type: "hello",
    format: FRAME_FORMAT,
    client: "client1",
    secret: "secret1",
    epoch,
    version,
    tag,
  };
  const [, state] = (await (await post(`${id}/sync`, JSON.stringify(hello))).text()).split("\n");
  return JSON.parse(state);
}

test("a poll that finds nothing new, and a probe, read the head alone", async () => {
  const { records, writer } = await chatOf(100);
  const at = await poll(writer);
  const cold = newProcess(records, memoryStore);
  expect(await poll(cold, at)).toMatchObject({ type: "state", version: at.version });
  expect(await poll(cold, at)).not.toHaveProperty("nodes");
  const probed = await cold.post(`${cold.id}/probe`, JSON.stringify({ epoch: at.epoch }));
  expect(await probed.json()).toMatchObject({ type: "known" });
  expect(cold.queries).toEqual(["head", "head", "head"]);
});

test("a process reads, and a page gets, only what another process has changed", async () => {
  const { records, writer } = await chatOf(2000);
  const other = newProcess(records);
  const at = await poll(other);
  const { item } = await writer.plan.user.add({ title: "New" });
  other.queries.length = 0;
  expect((await poll(other, at)).nodes).toMatchObject([{ id: item.id }]);

  // This change first runs on the plan that the process holds, and its save fails.
  await writer.plan.user.remove(item.id);
  expect(await other.plan.user.add({ title: "Mine" })).toMatchObject({ ok: true });
  expect(other.queries.filter((query) => !/^(head|save|read \d)$/.test(query))).toEqual([]);
  expect(titles(await writer.plan.snapshot()).slice(-2)).toEqual(["Item 2000", "Mine"]);
});

for (const makeStore of [selectiveStore, memoryStore]) {
  test(`a writer on ${makeStore.name} gets its turn though another writes during each of its tries`, async () => {
    const { records, writer } = await chatOf(10);
    const rivals: Promise<unknown>[] = [];
    // Only a head that is read and saved at once escapes. The rival may be kept waiting, so it is not awaited.
    const interrupt = async () => {
      const last = slow.queries.at(-1);
      if (last === "head" || last === "save" || last === undefined) return;
      rivals.push(writer.plan.user.add({ title: `Rival ${rivals.length}` }));
      await new Promise((resolve) => setTimeout(resolve, 20));
    };
    const slow = newProcess(records, makeStore, interrupt);
    expect(await slow.plan.user.add({ title: "Slow" })).toMatchObject({ ok: true });
    await Promise.all(rivals);

    expect(slow.queries.filter((query) => query === "load").length).toBeLessThanOrEqual(3);
    const all = titles(await writer.plan.snapshot());
    expect(all).toHaveLength(11 + rivals.length);
    expect(all.at(-1), "the last rival waited").toBe(`Rival ${rivals.length - 1}`);
    expect(records.get("head")).not.toContain("claimedUntil");
  });
}

test("the claim of a process that died holds up no read, and a write only until it ends", async () => {
  const { records, writer } = await chatOf(1);
  const claimedUntil = Date.now() + 300;
  records.set("head", JSON.stringify({ ...JSON.parse(records.get("head")), claimedUntil }));
  writer.queries.length = 0;
  await writer.plan.snapshot();
  expect(writer.queries).toEqual(["head"]);
  expect(await writer.plan.user.add({ title: "Next" })).toMatchObject({ ok: true });
  expect(Date.now()).toBeGreaterThanOrEqual(claimedUntil);
});

test("a delete loads nothing, and takes every record", async () => {
  const { records, writer } = await chatOf(100);
  const at = await poll(writer);
  records.set("client/huge", "cut off");
  const cold = newProcess(records);
  await cold.server.delete(cold.id);
  expect(cold.queries).toEqual(["head", "keys", "save"]);
  expect([...records.keys()]).toEqual(["head"]);
  expect(await poll(writer, at)).toMatchObject({ type: "deleted" });
});
