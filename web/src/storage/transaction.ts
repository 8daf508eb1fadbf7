import { ChatplanError } from "../model/error.js";
import { HEADS, PATIENCE_MS, RECORDS, settled, storageError } from "./database.js";
import { type Transaction, WHOLE } from "./store.js";

/** A large write is silent for longer before it completes. */
const MS_PER_RECORD = 2;

/**
 * Resolves when a transaction that may write has completed: with the quota full, every request succeeds and it still
 * aborts. `onLate` is called if it completes after all, when the caller was already told of a time-out.
 */
export function runTransaction<T>(
  transaction: IDBTransaction,
  work: (transaction: Transaction) => Promise<T>,
  onLate: () => void,
): Promise<T> {
  return new Promise((resolve, reject) => {
    let deadline = 0;
    const allow = (extra: number) => {
      deadline = performance.now() + PATIENCE_MS + extra;
    };
    const fail = (cause: unknown) => {
      clearTimeout(timer);
      reject(storageError(transaction.error ?? cause));
    };
    const watch = () => {
      const left = deadline - performance.now();
      if (left > 0) {
        timer = setTimeout(watch, left);
        return;
      }
      transaction.oncomplete = onLate;
      const fate = abort(transaction) ? "Nothing was saved." : "The change may yet be saved.";
      fail(new ChatplanError("timeout", `IndexedDB did not answer: another tab may be holding it. ${fate}`));
    };
    allow(0);
    let timer = setTimeout(watch, PATIENCE_MS);

    const adapted = adapt(transaction, allow);
    const result = work(adapted).then((value) => {
      // Left to itself, it would commit only after the answers to its writes had come back.
      if (adapted.wrote) transaction.commit();
      // What was read needs no commit to be true.
      if (transaction.mode === "readonly") resolve(value);
      return value;
    });
    result.catch((cause) => {
      abort(transaction);
      fail(cause);
    });
    transaction.onabort = () => fail("the transaction was aborted");
    transaction.oncomplete = () => {
      clearTimeout(timer);
      result.then(resolve, fail);
    };
  });
}

/** False if it is too late: the transaction is committing, or over. */
function abort(transaction: IDBTransaction): boolean {
  try {
    transaction.abort();
    return true;
  } catch {
    return false;
  }
}

/** The quotes keep one chat's keys from starting with another's. Text keys read faster than array keys. */
const keyOf = (chat: string, key: string) => JSON.stringify(chat) + key;

const range = (chat: string, prefix: string, [from, to] = WHOLE) =>
  IDBKeyRange.bound(keyOf(chat, prefix + from), keyOf(chat, prefix + to), false, true);

function adapt(
  transaction: IDBTransaction,
  allow: (extra: number) => void,
): Transaction & { wrote: boolean } {
  const heads = transaction.objectStore(HEADS);
  const records = transaction.objectStore(RECORDS);
  // It never throws, which would leave nobody to handle the failure of the reads made beside it.
  const read = async <T>(request: () => IDBRequest<T>) => {
    allow(0);
    return settled(request());
  };
  return {
    wrote: false,
    head: (chat) => read(() => heads.get(chat)),
    async heads() {
      const [chats, rows] = await Promise.all([read(() => heads.getAllKeys()), read(() => heads.getAll())]);
      return chats.map((chat, index) => [String(chat), rows[index]]);
    },
    record: (chat, key) => read(() => records.get(keyOf(chat, key))),
    records: (chat, prefix, span) => read(() => records.getAll(range(chat, prefix, span))),
    write(chat, head, changed) {
      heads.put(head, chat);
      for (const [key, text] of changed) {
        text === undefined ? records.delete(keyOf(chat, key)) : records.put(text, keyOf(chat, key));
      }
      this.wrote = true;
      allow(changed.size * MS_PER_RECORD);
    },
    erase(chat) {
      heads.delete(chat);
      records.delete(range(chat, ""));
    },
  };
}
