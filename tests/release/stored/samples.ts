// The samples of what a release left behind in the middle of its work: a server's data, and a device's.

import { join } from "node:path";
import type { Page } from "@playwright/test";
import type { Kind } from "../../servers/support/kinds.js";

/** For each release, its servers that have a sample, and the kinds that must open it. The first made it. */
export const SAMPLES = {
  1: { go: ["go"], worker: ["worker", "plan-objects"] },
  2: {
    go: ["go"],
    worker: ["worker", "plan-objects"],
    "own-object": ["own-object"],
    sqlite: ["better-sqlite3", "node-sqlite"],
    postgres: ["pg", "postgres", "go-postgres"],
  },
  3: {
    go: ["go"],
    worker: ["worker", "plan-objects"],
    "own-object": ["own-object"],
    sqlite: ["better-sqlite3", "node-sqlite"],
    postgres: ["pg", "postgres", "go-postgres"],
  },
} satisfies Record<number, Record<string, Kind[]>>;

export const sampleFolder = (release: number | string, name: string) =>
  join(import.meta.dirname, `testdata/release-${release}/${name}`);

/** Each of IndexedDB's stores, as pairs of key and value. */
export type Rows = Record<string, [key: IDBValidKey, value: string][]>;

/** Gives what the page's database holds, after putting `rows` in place of it, if given. */
export function database(page: Page, rows?: Rows): Promise<Rows> {
  return page.evaluate(
    `(async (rows) => {
      const settled = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await settled(indexedDB.open("chatplan"));
      const names = [...database.objectStoreNames];
      const transaction = database.transaction(names, "readwrite");
      const committed = new Promise((resolve) => (transaction.oncomplete = resolve));
      const held = {};
      for (const name of names) {
        const store = transaction.objectStore(name);
        if (rows) store.clear();
        for (const [key, value] of rows?.[name] ?? []) store.put(value, key);
        const [keys, values] = await Promise.all([settled(store.getAllKeys()), settled(store.getAll())]);
        held[name] = keys.map((key, index) => [key, values[index]]);
      }
      await committed;
      database.close();
      return held;
    })(${JSON.stringify(rows)})`,
  );
}
