// Every operation is one statement. So it keeps no state in a connection, and works through a pooler.

import { POSTGRES_SCHEMA } from "../../generated/schema.js";
import { HEAD, type PlanStore, type StoreChange } from "../store.js";
import { type PostgresDriver, type Send, sender } from "./postgres-drivers.js";
import { checkFormat, escapeName, leaseOf, type Row, recordOf, TABLES_FORMAT } from "./tables.js";

export type { PostgresDriver };

export interface PostgresOptions {
  /** Tells the Go servers on the same database of every change, for their sockets. It costs a lock a commit. */
  notify?: boolean;
}

const UNDEFINED_TABLE = "42P01";
const SERIALIZATION_FAILURE = "40001";

const SELECT_FORMAT = "SELECT max(version) AS version FROM chatplan_format";
/** Guards every write, since a newer version may change the tables while this one still runs. */
const KNOWN_FORMAT = `(${SELECT_FORMAT}) = ${TABLES_FORMAT}`;

/**
 * Of the processes that start together, one makes the tables, under the lock that the Go host takes too. The
 * others' catalogs may be older than their locks, so they learn of it by failing.
 */
const CREATE_TABLES = `DO $$ BEGIN
  PERFORM pg_advisory_xact_lock(1886151022);
  ${POSTGRES_SCHEMA}
EXCEPTION WHEN duplicate_table OR duplicate_object OR unique_violation THEN NULL;
END $$`;

const FIRST_HEAD = `INSERT INTO chatplan_records SELECT $1::text, '${HEAD}', $2::text WHERE ${KNOWN_FORMAT}
  ON CONFLICT DO NOTHING`;
const NEXT_HEAD = `UPDATE chatplan_records SET value = $2
  WHERE chat = $1 AND key = '${HEAD}' AND value = $5 AND ${KNOWN_FORMAT}`;

/**
 * Lists travel as JSON in text, which both drivers pass on as it is. Rows are deleted by their whole key, since
 * with `key = ANY (…)` PostgreSQL may read all of the chat's.
 */
const saving = (writeHead: string, answer: string) => `WITH head AS (${writeHead} RETURNING chat),
  put AS (
    INSERT INTO chatplan_records SELECT $1::text, key, value FROM head, json_each_text($3::text::json)
    ON CONFLICT (chat, key) DO UPDATE SET value = excluded.value
  ),
  gone AS (
    DELETE FROM chatplan_records WHERE (chat, key) IN (
      SELECT chat, key FROM head, unnest(ARRAY(SELECT json_array_elements_text($4::text::json))) AS key
    )
  )
  SELECT ${answer} FROM head`;

const SELECT_HEAD = `SELECT value FROM chatplan_records WHERE chat = $1 AND key = '${HEAD}'`;
const SELECT_RECORDS = "SELECT key, value FROM chatplan_records WHERE chat = $1";
const SELECT_KEYS = "SELECT key FROM chatplan_records WHERE chat = $1";
/** LIMIT keeps the planner from making this a join, for which it may read all of the chat's rows. */
const SELECT_NAMED = `SELECT record.key, record.value FROM json_array_elements_text($2::text::json) AS named (key),
  LATERAL (SELECT key, value FROM chatplan_records WHERE chat = $1 AND key = named.key LIMIT 1) AS record`;
const SELECT_LEASES = "SELECT agent, activity, expires FROM chatplan_leases WHERE chat = $1";
const PUT_LEASE = `INSERT INTO chatplan_leases SELECT $1::text, $2::text, $3::text, $4::text::bigint
  WHERE ${KNOWN_FORMAT} ON CONFLICT (chat, agent) DO UPDATE SET activity = excluded.activity, expires = excluded.expires`;
const REMOVE_LEASE = `DELETE FROM chatplan_leases WHERE chat = $1 AND agent = $2 AND ${KNOWN_FORMAT}`;

/** Keeps plans in the app's own PostgreSQL database. It never closes the pool. */
export function postgresStore(driver: PostgresDriver, { notify }: PostgresOptions = {}): PlanStore {
  // What each write selects, for every row that it wrote.
  const answer = notify ? "pg_notify('chatplan', $1::text)" : "1";
  const send = sender(driver);
  let checked: Promise<void> | undefined;

  async function query(statement: string, chatId: string, ...values: string[]): Promise<Row[]> {
    try {
      checked ??= checkTables(send);
      await checked;
      return await send(statement, [escapeName(chatId), ...values]);
    } catch (cause) {
      checked = undefined;
      throw cause;
    }
  }

  async function save(chatId: string, { oldHead, newHead, put, delete: deleted }: StoreChange) {
    const records = Object.fromEntries(put.map(({ key, value }) => [key, value]));
    const values = [newHead, JSON.stringify(records), JSON.stringify(deleted)];
    const saved =
      oldHead === undefined
        ? query(saving(FIRST_HEAD, answer), chatId, ...values)
        : query(saving(NEXT_HEAD, answer), chatId, ...values, oldHead);
    const rows = await saved.catch((cause) => {
      // How a database whose transactions are serializable says that another came first.
      if (cause?.code === SERIALIZATION_FAILURE) return [];
      throw cause;
    });
    // The format may be what refused it.
    if (rows.length === 0) checked = undefined;
    return rows.length > 0;
  }

  return {
    head: async (chatId) => (await query(SELECT_HEAD, chatId))[0]?.value as string | undefined,
    load: async (chatId) => (await query(SELECT_RECORDS, chatId)).map(recordOf),
    read: async (chatId, keys) => (await query(SELECT_NAMED, chatId, JSON.stringify(keys))).map(recordOf),
    keys: async (chatId) => (await query(SELECT_KEYS, chatId)).map(({ key }) => String(key)),
    save,
    leases: {
      list: async (chatId) => (await query(SELECT_LEASES, chatId)).map(leaseOf),
      put: async (chatId, { agent, activity, expires }) =>
        void (await query(
          `${PUT_LEASE} RETURNING ${answer}`,
          chatId,
          escapeName(agent),
          activity,
          String(expires),
        )),
      remove: async (chatId, agent) =>
        void (await query(`${REMOVE_LEASE} RETURNING ${answer}`, chatId, escapeName(agent))),
    },
  };
}

async function checkTables(send: Send): Promise<void> {
  const [format] = await send(SELECT_FORMAT).catch(async (cause) => {
    if (cause?.code !== UNDEFINED_TABLE) throw cause;
    await send(CREATE_TABLES);
    return send(SELECT_FORMAT);
  });
  checkFormat(format?.version);
}
