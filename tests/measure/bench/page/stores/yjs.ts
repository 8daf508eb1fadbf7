// One update appended for each change. y-indexeddb does the same, but does not say when it has been saved.
// The time that it spends compacting the log is left out, and a plan is reopened from a compact one.

import * as Y from "yjs";
import { type Kept, now, type Task } from "../workload.js";
import { openLog } from "./log.js";
import { toRows, toTasks } from "./rows.js";

export async function create(name: string, tasks: readonly Task[]): Promise<Kept> {
  const doc = new Y.Doc();
  doc.transact(() => {
    for (const [table, rows] of Object.entries(toRows(tasks))) {
      for (const row of rows) doc.getMap(table).set(row.id, new Y.Map(Object.entries(row)));
    }
  });
  await (await openLog(name)).append(Y.encodeStateAsUpdate(doc));
  return open(name);
}

export async function open(name: string): Promise<Kept> {
  const log = await openLog<Uint8Array>(name);
  const [doc, updates] = [new Y.Doc(), await log.read()];
  doc.transact(() => {
    for (const update of updates) Y.applyUpdate(doc, update);
  });
  let saved: Promise<unknown>;
  doc.on("update", (update) => {
    saved = log.append(update);
  });
  const rows = (table: string) => Object.values(doc.getMap(table).toJSON());
  return {
    tasks: () => toTasks({ groups: rows("groups"), steps: rows("steps") }),
    setStatus(id, status) {
      const step = doc.getMap<Y.Map<string>>("steps").get(id);
      doc.transact(() => {
        step?.set("status", status);
        step?.set("updatedAt", now());
      });
      return saved;
    },
  };
}
