import type { PlanStore } from "../../../web/src/server/index.js";

/** The least that an app could write: it keeps no leases. `chats` is open to a test that spoils it. */
export function memoryStore(chats = new Map<string, Map<string, string>>()): PlanStore {
  return {
    head: async (chatId) => chats.get(chatId)?.get("head"),
    load: async (chatId) => [...(chats.get(chatId) ?? [])].map(([key, value]) => ({ key, value })),
    async save(chatId, change) {
      const records = chats.get(chatId) ?? new Map();
      if (records.get("head") !== change.oldHead) return false;
      chats.set(chatId, records.set("head", change.newHead));
      for (const { key, value } of change.put) records.set(key, value);
      for (const key of change.delete) records.delete(key);
      return true;
    },
  };
}
