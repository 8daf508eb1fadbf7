// The store on any SQLite: an app's own file, or a Durable Object's.

import { HEAD, type PlanStore, type StoreChange } from "../store.js";
import { checkFormat, escapeName, leaseOf, type Row, recordOf, TABLES_FORMAT } from "./tables.js";

/** The tables, for an app's own migrations. A store that finds none makes them with its first write. */
export const SQLITE_SCHEMA = `CREATE TABLE chatplan_format (version INTEGER NOT NULL);
INSERT INTO chatplan_format VALUES (${TABLES_FORMAT});
CREATE TABLE chatplan_records (
  chat TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL,
  PRIMARY KEY (chat, key)
) WITHOUT ROWID;
CREATE TABLE chatplan_leases (
  chat TEXT NOT NULL, agent TEXT NOT NULL, activity TEXT NOT NULL, expires INTEGER NOT NULL,
  PRIMARY KEY (chat, agent)
) WITHOUT ROWID;
`;

export interface Sqlite {
  script(statements: string): void;
  select(statement: string, ...values: string[]): Row[];
  change(statement: string, ...values: (string | number)[]): void;
  /** `work` is synchronous, and may be run again if the database was busy. */
  read<T>(work: () => T): Promise<T>;
  /** The same, in a transaction that is alone against every other writer. */
  write<T>(work: () => T): Promise<T>;
}

export function sqliteTables(db: Sqlite): PlanStore {
  /** Asked every time: a newer version may change the tables, and a Durable Object may delete all that it has. */
  function exist(): boolean {
    if (db.select("SELECT 1 FROM sqlite_master WHERE name = 'chatplan_format'").length === 0) return false;
    checkFormat(db.select("SELECT max(version) AS version FROM chatplan_format")[0]?.version);
    return true;
  }

  const select = (statement: string, chatId: string, ...values: string[]) =>
    db.read(() => (exist() ? db.select(statement, escapeName(chatId), ...values) : []));

  const write = <T>(work: () => T) =>
    db.write(() => {
      if (!exist()) db.script(SQLITE_SCHEMA);
      return work();
    });

  return {
    head: async (chatId) => (await select(SELECT_HEAD, chatId))[0]?.value as string | undefined,
    load: async (chatId) =>
      (await select("SELECT key, value FROM chatplan_records WHERE chat = ?", chatId)).map(recordOf),
    read: async (chatId, keys) => (await select(SELECT_NAMED, chatId, JSON.stringify(keys))).map(recordOf),
    keys: async (chatId) => (await select(SELECT_KEYS, chatId)).map(({ key }) => String(key)),
    save: (chatId, change) => write(() => save(db, escapeName(chatId), change)),
    leases: {
      list: async (chatId) => (await select(SELECT_LEASES, chatId)).map(leaseOf),
      put: (chatId, { agent, activity, expires }) =>
        write(() => db.change(PUT_LEASE, escapeName(chatId), escapeName(agent), activity, expires)),
      remove: (chatId, agent) => write(() => db.change(REMOVE_LEASE, escapeName(chatId), escapeName(agent))),
    },
  };
}

const SELECT_HEAD = `SELECT value FROM chatplan_records WHERE chat = ? AND key = '${HEAD}'`;
const SELECT_KEYS = "SELECT key FROM chatplan_records WHERE chat = ?";
/** The keys are one JSON parameter. CROSS JOIN fixes the order of the loops, so each is looked up and none scanned. */
const SELECT_NAMED = `SELECT record.key, record.value FROM (SELECT ? AS chat) AS wanted
  CROSS JOIN json_each(?) AS named
  CROSS JOIN chatplan_records AS record ON record.chat = wanted.chat AND record.key = named.value`;
const SELECT_LEASES = "SELECT agent, activity, expires FROM chatplan_leases WHERE chat = ?";
const PUT_LEASE = "INSERT OR REPLACE INTO chatplan_leases VALUES (?, ?, ?, ?)";
const REMOVE_LEASE = "DELETE FROM chatplan_leases WHERE chat = ? AND agent = ?";

/** A statement a record keeps clear of the limits on a statement's length and parameters. */
function save(db: Sqlite, chat: string, change: StoreChange): boolean {
  if (db.select(SELECT_HEAD, chat)[0]?.value !== change.oldHead) return false;
  for (const key of change.delete)
    db.change("DELETE FROM chatplan_records WHERE chat = ? AND key = ?", chat, key);
  for (const { key, value } of [{ key: HEAD, value: change.newHead }, ...change.put]) {
    db.change("INSERT OR REPLACE INTO chatplan_records VALUES (?, ?, ?)", chat, key, value);
  }
  return true;
}
