// Sends a statement through the app's own pool, on a connection that nothing else uses meanwhile.
//
// That lets the store destroy a connection that has gone silent, and harm no query of the app's. It also keeps
// the driver postgres from pipelining: it would ask for one statement's description behind another's Sync, and
// a pooler in transaction mode hands the server's connection on at that Sync, so the answer never comes.

import { within } from "../../timing/timer.js";
import type { Row } from "./tables.js";

/** A `Pool` of pg, or the `sql` of postgres. */
export type PostgresDriver = Pg | Sql;

interface Pg {
  query(statement: string, values: string[]): Promise<{ rows: unknown[] }>;
  listenerCount?(event: "error"): number;
  on?(event: "error", listener: () => void): unknown;
}

interface PgPool extends Pg {
  readonly idleCount: number;
  connect(): Promise<PgPoolClient>;
}

interface PgPoolClient extends Required<Pg> {
  off(event: "error", listener: () => void): unknown;
  release(destroy: boolean): void;
}

interface Sql {
  unsafe(statement: string, values: string[]): PromiseLike<unknown>;
}

interface SqlPool extends Sql {
  readonly stats: { readonly idle: number };
  reserve(): Promise<ReservedSql>;
}

interface ReservedSql {
  unsafe(statement: string, values: string[]): PromiseLike<unknown> & { cancel(): Promise<void> };
  release(): void;
}

interface Connections {
  /** Once `signal` aborts, a statement that waits is never sent, and one that is unanswered loses its connection. */
  run(statement: string, values: string[], signal: AbortSignal): Promise<unknown>;
  idle(): number;
}

export type Send = (statement: string, values?: string[]) => Promise<Row[]>;

/** Neither driver gives up on a server that has gone silent. */
const QUERY_MS = 20_000;
const PING_MS = 2000;

const ignore = () => {};

export function sender(driver: PostgresDriver): Send {
  const connections = connectionsOf(driver);

  /** When one connection has gone silent the idle ones may have too, and each would fail one more call. */
  function dropSilent(): void {
    for (let left = connections.idle(); left > 0; left--) {
      within(PING_MS, "A ping", (signal) => connections.run("SELECT 1", [], signal)).catch(ignore);
    }
  }

  return (statement, values = []) =>
    within(QUERY_MS, "A query of the plan's database", (signal) => {
      signal.addEventListener("abort", dropSilent);
      return connections.run(statement, values, signal) as Promise<Row[]>;
    });
}

function connectionsOf(driver: PostgresDriver): Connections {
  if ("unsafe" in driver) {
    // Version 3 has no `stats`. It destroys no connection, and pipelines nothing behind these statements.
    if ("stats" in driver) return ofSqlPool(driver as SqlPool);
    return shared(async (statement, values) => driver.unsafe(statement, values));
  }
  // pg reports the loss of an idle connection as an event, which ends the process if nobody listens.
  if (driver.listenerCount?.("error") === 0) driver.on?.("error", ignore);
  if ("idleCount" in driver) return ofPgPool(driver as PgPool);
  return shared(async (statement, values) => (await driver.query(statement, values)).rows);
}

/** For a handle with no connection to spare, such as a `Client` of pg. Only the app may close that. */
const shared = (run: Connections["run"]): Connections => ({ run, idle: () => 0 });

function ofPgPool(pool: PgPool): Connections {
  return {
    idle: () => pool.idleCount,
    async run(statement, values, signal) {
      const client = await pool.connect();
      if (signal.aborted) {
        client.release(false);
        throw signal.reason;
      }
      // The pool does not listen to a client that it has lent, and the query rejects with the same error.
      client.on("error", ignore);
      try {
        const { rows } = await Promise.race([client.query(statement, values), rejection(signal)]);
        client.off("error", ignore);
        client.release(false);
        return rows;
      } catch (cause) {
        client.release(true);
        throw cause;
      }
    },
  };
}

const rejection = (signal: AbortSignal) =>
  new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));

/** The driver cannot be told to destroy a connection, but does so when a cancelled query stays unanswered. */
function ofSqlPool(sql: SqlPool): Connections {
  return {
    idle: () => sql.stats.idle,
    async run(statement, values, signal) {
      const reserved = await sql.reserve();
      try {
        signal.throwIfAborted();
        const query = reserved.unsafe(statement, values);
        signal.addEventListener("abort", () => query.cancel().catch(ignore));
        return await query;
      } finally {
        reserved.release();
      }
    },
  };
}
