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

/** Keeps plans in the app's own SQLite database. It leaves its settings as they are, and never closes it. */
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

  /** SQLite would leave what a write frees in the file, and a chat's earlier text would outlast its deletion. */
  function zeroingFreed<T>(work: () => T): T {
    const [setting] = prepared("PRAGMA secure_delete").all() as Row[];
    if (Number(setting?.secure_delete) !== 0) return work();
    db.exec("PRAGMA secure_delete = ON");
    try {
      return work();
    } finally {
      db.exec("PRAGMA secure_delete = OFF");
    }
  }

  function emptyLog(): void {
    try {
      db.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    } catch {
      // The chat is deleted all the same, and SQLite overwrites its log in time.
    }
  }

  const tables = sqliteTables({
    script: (text) => void db.exec(text),
    select: (text, ...values) => prepared(text).all(...values) as Row[],
    change: (text, ...values) => void prepared(text).run(...values),
    read: whenFree,
    write: (work) => whenFree(() => zeroingFreed(() => transact(work))),
  });
  return {
    ...tables,
    async save(chatId, change) {
      const saved = await tables.save(chatId, change);
      if (saved && change.erases) emptyLog();
      return saved;
    },
  };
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
