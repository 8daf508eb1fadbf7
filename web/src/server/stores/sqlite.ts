import type { PlanStore } from "../store.js";
import { sqliteTables } from "./sqlite-tables.js";
import type { Row } from "./tables.js";

interface Statement {
  all(...values: unknown[]): unknown[];
  run(...values: unknown[]): unknown;
}

/** A `Database` of better-sqlite3, or a `DatabaseSync` of node:sqlite. */
export interface SqliteDriver {
  prepare(statement: string): Statement;
  exec(statements: string): unknown;
}

/**
 * Another process is writing, or the app has a transaction open on this handle. Joining that would let its
 * rollback take back what was acknowledged.
 */
const BUSY = /database is locked|transaction within a transaction/;
const BUSY_MS = 10_000;
const PAUSE_MS = 10;

/** Keeps plans in the app's own SQLite database. It changes none of its settings, and never closes it. */
export function sqliteStore(db: SqliteDriver): PlanStore {
  const statements = new Map<string, Statement>();

  function prepared(text: string): Statement {
    const statement = statements.get(text) ?? db.prepare(text);
    statements.set(text, statement);
    return statement;
  }

  function transact<T>(work: () => T): T {
    db.exec("BEGIN IMMEDIATE");
    try {
      const result = work();
      db.exec("COMMIT");
      return result;
    } catch (cause) {
      try {
        db.exec("ROLLBACK");
      } catch {
        // After some failures, such as a full disk, SQLite has rolled back by itself.
      }
      throw cause;
    }
  }

  return sqliteTables({
    script: (text) => void db.exec(text),
    select: (text, ...values) => prepared(text).all(...values) as Row[],
    change: (text, ...values) => void prepared(text).run(...values),
    read: whenFree,
    write: (work) => whenFree(() => transact(work)),
  });
}

/** node:sqlite does not wait for a lock unless it was told to. */
async function whenFree<T>(work: () => T): Promise<T> {
  const deadline = Date.now() + BUSY_MS;
  for (;;) {
    try {
      return work();
    } catch (cause) {
      if (!BUSY.test(String(cause)) || Date.now() > deadline) throw cause;
    }
    await new Promise((resolve) => setTimeout(resolve, Math.random() * PAUSE_MS));
  }
}
