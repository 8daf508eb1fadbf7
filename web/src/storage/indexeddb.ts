import { ChatplanError } from "../model/error.js";
import { Channel } from "./channel.js";
import { deleteDatabase, HEADS, openDatabase, RECORDS, storageError } from "./database.js";
import type { IndexedDbOptions, PlanStorage } from "./options.js";
import type { Store, TabNotice, Transaction } from "./store.js";
import { runTransaction } from "./transaction.js";

/** Keeps plans in the browser, shared by all of the origin's tabs. It opens nothing until it is used. */
export function indexedDbStorage(options: IndexedDbOptions = {}): PlanStorage {
  const { name = "chatplan", durability = "strict" } = options;
  return {
    kind: "indexeddb",
    open: (hear, account) =>
      new IndexedDbStore({ name: account === undefined ? name : `${name}/${account}`, durability }, hear),
  };
}

class IndexedDbStore implements Store {
  readonly #options: Required<IndexedDbOptions>;
  readonly #hear: (notice: TabNotice) => void;
  readonly #channel?: Channel;
  #database?: IDBDatabase;
  #opening?: Promise<IDBDatabase>;

  constructor(options: Required<IndexedDbOptions>, hear: (notice: TabNotice) => void) {
    this.#options = options;
    this.#hear = hear;
    // Without IndexedDB there are no tabs to hear, and a channel would keep Node running.
    if (!("indexedDB" in globalThis) || !globalThis.BroadcastChannel) return;
    this.#channel = new Channel(`chatplan:${options.name}`, hear);
  }

  async transact<T>(mode: IDBTransactionMode, work: (transaction: Transaction) => Promise<T>): Promise<T> {
    return this.#run(this.#resume(mode) ?? (await this.#begin(mode)), work);
  }

  async clear(): Promise<void> {
    try {
      const transaction = await this.#begin("readwrite");
      await this.#run(transaction, async () => {
        for (const store of [HEADS, RECORDS]) transaction.objectStore(store).clear();
      });
    } catch (error) {
      if (!(error instanceof ChatplanError && error.code === "outdated")) throw error;
      await deleteDatabase(this.#options.name);
    }
  }

  post(notice: TabNotice): void {
    this.#channel?.post(notice);
  }

  close(): void {
    this.#disconnect();
    this.#channel?.close();
  }

  async #run<T>(transaction: IDBTransaction, work: (transaction: Transaction) => Promise<T>): Promise<T> {
    try {
      return await runTransaction(transaction, work, () => {
        this.post({ type: "unsure" });
        this.#hear({ type: "unsure" });
      });
    } catch (cause) {
      const error = storageError(cause);
      // Safari can lose a connection without saying so, and then fails everything on it.
      if (error.code === "unavailable") this.#disconnect();
      throw error;
    }
  }

  /** A transaction on the open connection, unless there is none or the browser has closed it. */
  #resume(mode: IDBTransactionMode): IDBTransaction | undefined {
    try {
      return this.#database && this.#transaction(this.#database, mode);
    } catch {
      this.#disconnect();
      return undefined;
    }
  }

  async #begin(mode: IDBTransactionMode): Promise<IDBTransaction> {
    this.#opening ??= this.#connect().finally(() => {
      this.#opening = undefined;
    });
    try {
      return this.#transaction(await this.#opening, mode);
    } catch (cause) {
      throw storageError(cause);
    }
  }

  #transaction(database: IDBDatabase, mode: IDBTransactionMode): IDBTransaction {
    return database.transaction([HEADS, RECORDS], mode, { durability: this.#options.durability });
  }

  async #connect(): Promise<IDBDatabase> {
    this.#disconnect();
    const database = await openDatabase(this.#options.name);
    // Another tab upgrades or deletes the database, or the user has cleared the site's data.
    database.onversionchange = database.onclose = () => {
      database.close();
      this.#hear({ type: "unsure" });
    };
    this.#database = database;
    return database;
  }

  #disconnect(): void {
    this.#database?.close();
    this.#database = undefined;
  }
}
