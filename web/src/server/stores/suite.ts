// What every store must do. It needs no test runner, and writes only to chats whose ids it makes up.

import type { Lease, PlanStore, StoreChange, StoreRecord } from "../store.js";

export interface StoreTest {
  readonly name: string;
  /** Rejects, saying what differs, if the store fails. */
  readonly run: (store: PlanStore) => Promise<void>;
}

type Records = Record<string, string>;

/** Text that a database might fold, trim, cut short or read as syntax. */
const AWKWARD = [
  "a",
  "A",
  "a ",
  "\ufeffa",
  "a\0",
  "a\0b",
  "a\\0",
  "á",
  "a\u0301",
  "a%",
  "a_",
  "a'\"--",
  "😀",
];

const json = (text: string) => JSON.stringify({ text });

function changeOf(oldHead: string | undefined, newHead: string, put: Records = {}, deleted: string[] = []) {
  return {
    oldHead: oldHead && json(oldHead),
    newHead: json(newHead),
    put: Object.entries(put).map(([key, text]) => ({ key, value: json(text) })),
    delete: deleted,
  } satisfies StoreChange;
}

function same(what: string, actual: unknown, expected: unknown): void {
  const [got, wanted] = [JSON.stringify(actual), JSON.stringify(expected)];
  if (got !== wanted)
    throw new Error(`${what}: expected ${wanted?.slice(0, 300)}, got ${got?.slice(0, 300)}`);
}

async function saves(store: PlanStore, chat: string, change: StoreChange): Promise<void> {
  same("save, from the stored head", await store.save(chat, change), true);
}

function sameRecords(what: string, stored: readonly StoreRecord[], records: Records): void {
  const expected = Object.entries(records).map(([key, text]) => `${key} ${json(text)}`);
  same(what, stored.map(({ key, value }) => `${key} ${value}`).sort(), expected.sort());
}

/** Checks every way to read that the store has. */
async function holds(store: PlanStore, chat: string, records: Records): Promise<void> {
  sameRecords("load", await store.load(chat), records);
  same("head", await store.head(chat), records.head && json(records.head));
  const keys = Object.keys(records).sort();
  if (store.keys) same("keys", [...(await store.keys(chat))].sort(), keys);
  if (store.read) sameRecords("read", await store.read(chat, [...keys, "never-stored"]), records);
}

const numbered = (from: number, length: number): Records =>
  Object.fromEntries(Array.from({ length }, (_, index) => [`node/${from + index}`, "text"]));

/** Changes three records together, again and again, while `get` reads them. */
async function seesWholeChanges(store: PlanStore, chat: string, get: () => Promise<readonly StoreRecord[]>) {
  for (let version = 1; version <= 20; version++) {
    const text = String(version);
    const change = changeOf(version > 1 ? String(version - 1) : undefined, text, { a: text, z: text });
    const [before, , after] = await Promise.all([get(), saves(store, chat, change), get()]);
    for (const records of [before, after].filter(({ length }) => length > 0)) {
      const values = records.map(({ value }) => value);
      same("the records of one moment", values, Array(3).fill(values[0]));
    }
  }
}

const CASES: Record<string, (store: PlanStore, chat: string) => Promise<void>> = {
  "a chat with nothing stored has no head and no records": (store, chat) => holds(store, chat, {}),

  async "a change adds, replaces and deletes records, and leaves the rest"(store, chat) {
    await saves(store, chat, changeOf(undefined, "1", { a: "one", b: "one", c: "one" }));
    await saves(store, chat, changeOf("1", "2", { b: "two", d: "two" }, ["c", "never-stored"]));
    await saves(store, chat, changeOf("2", "3"));
    await holds(store, chat, { head: "3", a: "one", b: "two", d: "two" });
  },

  async "a change from another head gives false and changes nothing"(store, chat) {
    same(
      "save, from a head into an empty chat",
      await store.save(chat, changeOf("a", "2", { a: "" })),
      false,
    );
    await holds(store, chat, {});
    await saves(store, chat, changeOf(undefined, "a", { a: "one", b: "one" }));
    for (const oldHead of [undefined, "other", "A"]) {
      const saved = await store.save(chat, changeOf(oldHead, "2", { a: "two", c: "two" }, ["b"]));
      same(`save, from the head ${oldHead}`, saved, false);
    }
    await holds(store, chat, { head: "a", a: "one", b: "one" });
  },

  async "of changes that race from one head, exactly one applies"(store, chat) {
    const expected: Records = {};
    for (const round of ["first", "second"]) {
      const names = Array.from({ length: 8 }, (_, index) => `${round}/${index}`);
      const changes = names.map((name) => changeOf(expected.head, name, { [name]: name }));
      const saved = await Promise.all(changes.map((change) => store.save(chat, change)));
      same("the saves that gave true", saved.filter(Boolean).length, 1);
      const winner = names[saved.indexOf(true)] ?? "";
      await holds(store, chat, Object.assign(expected, { head: winner, [winner]: winner }));
    }
  },

  "a load never sees half of a change": (store, chat) =>
    seesWholeChanges(store, chat, () => store.load(chat)),

  async "read, if it has that, gives only the named records, as of one moment"(store, chat) {
    const read = store.read?.bind(store);
    if (!read) return;
    await seesWholeChanges(store, chat, () => read(chat, ["a", "head", "z"]));
    sameRecords("read", await read(chat, ["z", "A", "a%", "a'\"--"]), { z: "20" });
    sameRecords("read, of no keys", await read(chat, []), {});
  },

  async "ids that differ in any way are different chats"(store, chat) {
    const ids = [...AWKWARD.map((ending) => chat + ending), chat + "😀".repeat(256 - chat.length)];
    for (const id of ids) await saves(store, id, changeOf(undefined, id, { a: id }));
    for (const id of ids) await holds(store, id, { head: id, a: id });
  },

  async "keys and values are kept exactly"(store, chat) {
    const records = { "node/a": AWKWARD.join(), "node/A": "\ud800\u2028", "node/_": "é".repeat(200_000) };
    await saves(store, chat, changeOf(undefined, "1", records));
    await holds(store, chat, { head: "1", ...records });
    // A column of JSON would reorder or respace this.
    const newHead = '{"key":"head",  "b":1.0,"a":2}';
    await saves(store, chat, { ...changeOf("1", ""), newHead });
    same("head", await store.head(chat), newHead);
  },

  async "one change can write 12,000 records, and the next delete them"(store, chat) {
    const records = numbered(0, 12_000);
    await saves(store, chat, changeOf(undefined, "1", records));
    await holds(store, chat, { head: "1", ...records });
    await saves(store, chat, changeOf("1", "2", {}, Object.keys(records)));
    await holds(store, chat, { head: "2" });
  },

  async "a read can name 20,000 keys, and one change delete 50,000"(store, chat) {
    for (let part = 0; part < 5; part++) {
      const oldHead = part > 0 ? String(part) : undefined;
      await saves(store, chat, changeOf(oldHead, String(part + 1), numbered(part * 10_000, 10_000)));
    }
    const named = numbered(5000, 20_000);
    if (store.read) sameRecords("read", await store.read(chat, Object.keys(named)), named);
    await saves(store, chat, changeOf("5", "6", {}, Object.keys(numbered(0, 50_000))));
    await holds(store, chat, { head: "6" });
  },

  async "leases, if it keeps them, are one for each chat and agent, and apart from the records"(store, chat) {
    const { leases } = store;
    if (!leases) return;
    const lines = (list: readonly Lease[]) =>
      list.map(({ agent, activity, expires }) => JSON.stringify([agent, activity, expires])).sort();
    const expires = Date.now() + 60_000;
    const all = ["", ...AWKWARD].map((agent): Lease => ({ agent, activity: "waiting", expires }));
    await leases.put(chat, { agent: "", activity: "working", expires: expires - 1 });
    for (const lease of all) await leases.put(chat, lease);
    same("list", lines(await leases.list(chat)), lines(all));
    same("list, of another chat", await leases.list(`${chat} `), []);
    await holds(store, chat, {});
    for (const { agent } of all.slice(1)) await leases.remove(chat, agent);
    same("list, after remove", lines(await leases.list(chat)), lines(all.slice(0, 1)));
  },
};

/** Run each with your own runner: `for (const { name, run } of storeTests) test(name, () => run(store))`. */
export const storeTests: readonly StoreTest[] = /* @__PURE__ */ Object.entries(CASES).map(
  ([name, check]) => ({
    name,
    run: (store) => check(store, `chatplan-test-${crypto.randomUUID()}`),
  }),
);
