// `storeTests` passes a right store, and catches each mistake that a store is likely to make.

import { expect, test } from "@playwright/test";
import { storeTests } from "../../../web/dist/server.js";
import type { PlanStore } from "../../../web/src/server/index.js";
import { memoryLeases } from "../../../web/src/server/leases.js";
import { memoryStore } from "./memory-store.js";
import { selectiveStore } from "./selective-store.js";

async function failures(store: PlanStore): Promise<string[]> {
  const failed: string[] = [];
  for (const { name, run } of storeTests) await run(store).catch(() => failed.push(name));
  return failed;
}

const renaming = (right: PlanStore, rename: (chatId: string) => string): PlanStore => ({
  head: (chatId) => right.head(rename(chatId)),
  load: (chatId) => right.load(rename(chatId)),
  save: (chatId, change) => right.save(rename(chatId), change),
});

const MISTAKES: Record<string, [caughtBy: string, (right: PlanStore) => Partial<PlanStore>]> = {
  "never compares heads": [
    "from another head",
    (right) => ({ save: async (id, change) => right.save(id, { ...change, oldHead: await right.head(id) }) }),
  ],
  "compares outside its transaction": [
    "race",
    (right) => ({
      async save(id, change) {
        if ((await right.head(id)) !== change.oldHead) return false;
        await right.save(id, change);
        return true;
      },
    }),
  ],
  "forgets to delete": [
    "deletes",
    (right) => ({ save: (id, change) => right.save(id, { ...change, delete: [] }) }),
  ],
  "reads the head apart from the rest": [
    "half of a change",
    (right) => ({
      async load(id) {
        const others = (await right.load(id)).filter(({ key }) => key !== "head");
        const value = await right.head(id);
        return value ? [...others, { key: "head", value }] : others;
      },
    }),
  ],
  "folds the case of ids": ["different chats", (right) => renaming(right, (id) => id.toLowerCase())],
  "ends an id at NUL": ["different chats", (right) => renaming(right, (id) => id.split("\0")[0])],
  "keeps values as JSON": [
    "kept exactly",
    (right) => ({
      save: (id, change) =>
        right.save(id, { ...change, newHead: JSON.stringify(JSON.parse(change.newHead)) }),
    }),
  ],
  "reads one page of rows": [
    "12,000",
    (right) => ({ load: async (id) => (await right.load(id)).slice(0, 1000) }),
  ],
  "reads more than was named": ["only the named", (right) => ({ read: (id) => right.load(id) })],
  "reads named records one by one": [
    "only the named",
    (right) => ({
      async read(id, keys) {
        const records = [];
        for (const named of keys) records.push(...(await right.load(id)).filter(({ key }) => key === named));
        return records;
      },
    }),
  ],
  "leaves the head out of its keys": [
    "deletes",
    (right) => ({
      keys: async (id) => (await right.load(id)).map(({ key }) => key).filter((key) => key !== "head"),
    }),
  ],
  "deletes only as many keys as a statement has parameters": [
    "50,000",
    (right) => ({
      save: (id, change) => right.save(id, { ...change, delete: change.delete.slice(0, 32_766) }),
    }),
  ],
  "never removes a lease": ["leases", () => ({ leases: { ...memoryLeases(), remove: async () => {} } })],
};

test("a right store passes, with its optional parts and without", async () => {
  expect(await failures(memoryStore())).toEqual([]);
  expect(await failures({ ...selectiveStore(), leases: memoryLeases() })).toEqual([]);
});

for (const [mistake, [caughtBy, make]] of Object.entries(MISTAKES)) {
  test(`a store that ${mistake} fails`, async () => {
    const right = memoryStore();
    const { run } = storeTests.find(({ name }) => name.includes(caughtBy));
    await expect(run({ ...right, ...make(right) })).rejects.toThrow(/expected .*, got /s);
  });
}
