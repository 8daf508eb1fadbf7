import { asChatplanError } from "../model/error.js";
import { Queue } from "../timing/queue.js";
import type { PlanStorage } from "./options.js";
import { type Store, type TabNotice, type Transaction, WHOLE } from "./store.js";

type StoredChats = Map<string, { head: string; records: Map<string, string> }>;
type Open = (hear: (notice: TabNotice) => void) => Store;

/** Keeps plans for as long as this object lives. Several `Plans` may share it, as tabs share IndexedDB. */
export function memoryStorage(): PlanStorage {
  const accounts = new Map<string | undefined, Open>();
  return {
    kind: "memory",
    open(hear, account) {
      const open = accounts.get(account) ?? newDatabase();
      accounts.set(account, open);
      return open(hear);
    },
  };
}

function newDatabase(): Open {
  const chats: StoredChats = new Map();
  const turns = new Queue();
  const users = new Set<(notice: TabNotice) => void>();
  return (hear) => {
    users.add(hear);
    return {
      transact: (_mode, work) => turns.run(() => transact(chats, work)),
      clear: () => turns.run(async () => chats.clear()),
      post(notice) {
        for (const user of users) if (user !== hear) queueMicrotask(() => user(notice));
      },
      close: () => void users.delete(hear),
    };
  };
}

async function transact<T>(chats: StoredChats, work: (transaction: Transaction) => Promise<T>): Promise<T> {
  const writes: (() => void)[] = [];
  const result = await work({
    head: async (chat) => chats.get(chat)?.head,
    heads: async () => [...chats].map(([chat, { head }]) => [chat, head]),
    record: async (chat, key) => chats.get(chat)?.records.get(key),
    records: async (chat, prefix, [from, to] = WHOLE) =>
      [...(chats.get(chat)?.records ?? [])]
        .filter(([key]) => key >= prefix + from && key < prefix + to)
        .map(([, text]) => text),
    write(chat, head, changed) {
      writes.push(() => {
        const records = chats.get(chat)?.records ?? new Map();
        for (const [key, text] of changed) text === undefined ? records.delete(key) : records.set(key, text);
        chats.set(chat, { head, records });
      });
    },
    erase(chat) {
      writes.push(() => chats.delete(chat));
    },
  }).catch((cause) => {
    throw asChatplanError(cause, "unavailable", "Storage failed");
  });
  for (const write of writes) write();
  return result;
}
