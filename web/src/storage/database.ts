import { asChatplanError, ChatplanError } from "../model/error.js";
import { within } from "../timing/timer.js";

/** Keyed by chat id. */
export const HEADS = "heads";
/** Keyed by the chat id as JSON, followed by the record's key. */
export const RECORDS = "records";

/**
 * Step n takes the stores from the layout n to the next, and a new database is at 0. A released step never
 * changes. One more locks every earlier version out of every plan, so new members of records, which have a format
 * of their own, need none.
 */
export const LAYOUT_STEPS: ((database: IDBDatabase, upgrade: IDBTransaction) => void)[] = [
  (database) => {
    for (const store of [HEADS, RECORDS]) database.createObjectStore(store);
  },
];

/** How long IndexedDB may stay silent. A suspended tab or a blocked upgrade can stall it for ever. */
export const PATIENCE_MS = 10_000;

const OPEN_ATTEMPTS = 5;

const CODES: Record<string, string> = { QuotaExceededError: "quota", VersionError: "outdated" };

export const storageError = (cause: unknown): ChatplanError =>
  asChatplanError(cause, CODES[(cause as Error | null)?.name ?? ""] ?? "unavailable", "IndexedDB failed");

export const settled = <T>(request: IDBRequest<T>): Promise<T> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export const openDatabase = (name: string): Promise<IDBDatabase> =>
  ask(`Opening the database "${name}"`, async (signal) => {
    const database = await open(name, signal);
    const ours = [HEADS, RECORDS].every((store) => database.objectStoreNames.contains(store));
    // A connection that nobody waits for any more would block later upgrades.
    if (signal.aborted || !ours) database.close();
    if (!ours) throw new ChatplanError("damaged", `The database "${name}" is not chatplan's.`);
    return database;
  });

/** Chromium aborts an open that comes while it is clearing the site's data, so that one is tried again. */
async function open(name: string, signal: AbortSignal): Promise<IDBDatabase> {
  for (let attempt = 1; ; attempt++) {
    const request = indexedDB.open(name, LAYOUT_STEPS.length);
    request.onupgradeneeded = ({ oldVersion }) => {
      for (const step of LAYOUT_STEPS.slice(oldVersion))
        step(request.result, request.transaction as IDBTransaction);
    };
    try {
      return await settled(request);
    } catch (error) {
      if ((error as Error).name !== "AbortError" || attempt === OPEN_ATTEMPTS || signal.aborted) throw error;
      await new Promise((resolve) => setTimeout(resolve, 100 * attempt));
    }
  }
}

export const deleteDatabase = (name: string): Promise<unknown> =>
  ask(`Deleting the database "${name}"`, () => settled(indexedDB.deleteDatabase(name)));

const ask = <T>(what: string, work: (signal: AbortSignal) => Promise<T>): Promise<T> =>
  within(PATIENCE_MS, what, async (signal) => {
    if (!globalThis.indexedDB) {
      throw new Error("it is not available here. To do without saving, pass `storage: memoryStorage()`.");
    }
    return work(signal);
  }).catch((cause) => {
    throw storageError(cause);
  });
