import { damaged, outdated } from "../failures.js";
import { HEAD, type Lease, type LeaseStore, type PlanStore, type StoreChange } from "../store.js";

/**
 * The version of the tables below. Every later one must keep the table `layout`, by which this code knows to
 * leave it alone. The records carry a version of their own.
 */
const LAYOUT = 1;

const TABLES = `
  CREATE TABLE layout (version INTEGER NOT NULL);
  INSERT INTO layout VALUES (${LAYOUT});
  CREATE TABLE records (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;`;

/** The keys are one JSON parameter. CROSS JOIN fixes the order of the loops, so each is looked up and none scanned. */
const SELECT_NAMED = `SELECT records.key, records.value FROM json_each(?) AS named
  CROSS JOIN records ON records.key = named.value`;

const LEASES = "chatplan-leases";

/**
 * The store of an object that is one chat and nothing else: a row a record. The tables are made by the first
 * write, so reading a chat that has nothing stored leaves nothing behind.
 */
export class Records implements PlanStore {
  readonly leases: LeaseStore;
  readonly #storage: DurableObjectStorage;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
    this.leases = keyValueLeases(storage.kv);
  }

  async head(): Promise<string | undefined> {
    if (!this.#check()) return undefined;
    const [head] = this.#storage.sql.exec<{ value: string }>("SELECT value FROM records WHERE key = ?", HEAD);
    return head?.value;
  }

  async load() {
    if (!this.#check()) return [];
    return this.#storage.sql.exec<{ key: string; value: string }>("SELECT key, value FROM records").toArray();
  }

  async read(_chat: string, keys: readonly string[]) {
    if (!this.#check()) return [];
    return this.#storage.sql
      .exec<{ key: string; value: string }>(SELECT_NAMED, JSON.stringify(keys))
      .toArray();
  }

  async keys(): Promise<string[]> {
    if (!this.#check()) return [];
    return Array.from(this.#storage.sql.exec<{ key: string }>("SELECT key FROM records"), ({ key }) => key);
  }

  /** The runtime holds back every reply and frame until the change is on disk. */
  async save(_chat: string, { oldHead, newHead, put, delete: deleted }: StoreChange): Promise<boolean> {
    const { sql } = this.#storage;
    const exist = this.#check();
    if (!exist && oldHead !== undefined) return false;
    return this.#storage.transactionSync(() => {
      if (!exist) sql.exec(TABLES);
      const { rowsWritten } =
        oldHead === undefined
          ? sql.exec("INSERT OR IGNORE INTO records VALUES ('head', ?)", newHead)
          : sql.exec("UPDATE records SET value = ? WHERE key = 'head' AND value = ?", newHead, oldHead);
      if (rowsWritten === 0) return false;
      // A statement a record keeps clear of the limits on a statement's length and parameters.
      for (const key of deleted) sql.exec("DELETE FROM records WHERE key = ?", key);
      for (const { key, value } of put) sql.exec("INSERT OR REPLACE INTO records VALUES (?, ?)", key, value);
      return true;
    });
  }

  /** Whether the object holds no plan, no lease that still runs, and nothing of a subclass's. */
  isEmpty(): boolean {
    const { sql, kv } = this.#storage;
    const tables = sql.exec("SELECT 1 FROM sqlite_master WHERE name NOT GLOB '_cf_*' LIMIT 1").toArray();
    const hasLapsed = ({ expires }: Lease) => expires <= Date.now();
    const isStale = ([key, leases]: [string, Lease[]]) => key === LEASES && leases.every(hasLapsed);
    return tables.length === 0 && [...kv.list<Lease[]>({ limit: 2 })].every(isStale);
  }

  /** Whether there are tables, which a subclass may delete at any time. Throws for those that must be left as they are. */
  #check(): boolean {
    const { sql } = this.#storage;
    if (sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'layout'").toArray().length === 0) return false;
    const [layout] = sql.exec<{ version: number }>("SELECT version FROM layout");
    if (!layout) throw damaged("its tables have no version");
    if (layout.version > LAYOUT) throw outdated();
    return true;
  }
}

/** Outside the tables, which only a plan's first write makes. */
function keyValueLeases(kv: SyncKvStorage): LeaseStore {
  const all = () => kv.get<Lease[]>(LEASES) ?? [];
  const others = (agent: string) => all().filter((lease) => lease.agent !== agent);
  return {
    list: async () => all(),
    put: async (_chat, lease) => kv.put(LEASES, [...others(lease.agent), lease]),
    remove: async (_chat, agent) => kv.put(LEASES, others(agent)),
  };
}
