// TinyBase's own IndexedDB persister, which saves whole tables.

import { createIndexedDbPersister } from "tinybase/persisters/persister-indexed-db";
import { createStore } from "tinybase/store";
import { type Kept, now, type Task } from "../workload.js";
import { type Rows, toRows, toTasks } from "./rows.js";

function connect(name: string) {
  const store = createStore();
  const persister = createIndexedDbPersister(store, name, undefined, reportError);
  const rows = (table: string) => Object.values(store.getTable(table));
  const kept: Kept = {
    tasks: () => toTasks({ groups: rows("groups"), steps: rows("steps") } as unknown as Rows),
    setStatus(id, status) {
      store.setPartialRow("steps", id, { status, updatedAt: now() });
      return persister.save();
    },
  };
  return { store, persister, kept };
}

export async function create(name: string, tasks: readonly Task[]): Promise<Kept> {
  const { store, persister, kept } = connect(name);
  for (const [table, rows] of Object.entries(toRows(tasks))) {
    for (const row of rows) store.setRow(table, row.id, row);
  }
  await persister.save();
  return kept;
}

export async function open(name: string): Promise<Kept> {
  const { persister, kept } = connect(name);
  await persister.load();
  return kept;
}
