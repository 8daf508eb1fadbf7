// A row for each group and step, with no index to keep up.

import { Dexie } from "dexie";
import { type Kept, now, type Status, type Task } from "../workload.js";
import { toRows, toTasks } from "./rows.js";

function connect(name: string): Dexie {
  const database = new Dexie(name);
  database.version(1).stores({ groups: "id", steps: "id" });
  return database;
}

export async function create(name: string, tasks: readonly Task[]) {
  const [database, { groups, steps }] = [connect(name), toRows(tasks)];
  await Promise.all([database.table("groups").bulkAdd(groups), database.table("steps").bulkAdd(steps)]);
  const rows = new Map(steps.map((step) => [step.id, step]));
  return {
    ...(await open(name)),
    /** Overwrites the row unread, so it would lose another tab's change to it. */
    overwrite: (id: string, status: Status) =>
      database.table("steps").put({ ...rows.get(id), status, updatedAt: now() }),
  };
}

export async function open(name: string): Promise<Kept> {
  const database = connect(name);
  const [groups, steps] = await database.transaction("r", ["groups", "steps"], () =>
    Promise.all([database.table("groups").toArray(), database.table("steps").toArray()]),
  );
  return {
    tasks: () => toTasks({ groups, steps }),
    setStatus: (id, status) => database.table("steps").update(id, { status, updatedAt: now() }),
  };
}
