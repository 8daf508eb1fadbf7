import type { PlanStore } from "../store.js";
import { sqliteTables } from "../stores/sqlite-tables.js";

/** Keeps plans in a Durable Object that the app already has, in the tables of `sqliteStore`. */
export function durableObjectStore(storage: DurableObjectStorage): PlanStore {
  const { sql } = storage;
  return sqliteTables({
    script: (statements) => void sql.exec(statements),
    select: (statement, ...values) => sql.exec(statement, ...values).toArray(),
    change: (statement, ...values) => void sql.exec(statement, ...values),
    read: async (work) => work(),
    write: async (work) => storage.transactionSync(work),
  });
}
