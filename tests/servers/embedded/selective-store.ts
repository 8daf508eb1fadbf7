import type { PlanStore } from "../../../web/src/server/index.js";
import { memoryStore } from "./memory-store.js";

/** `memoryStore`, with the two methods that spare a server from loading a whole chat. */
export function selectiveStore(chats = new Map<string, Map<string, string>>()) {
  return {
    ...memoryStore(chats),
    read: async (chatId, keys) =>
      keys.flatMap((key) => {
        const value = chats.get(chatId)?.get(key);
        return value === undefined ? [] : [{ key, value }];
      }),
    keys: async (chatId) => [...(chats.get(chatId)?.keys() ?? [])],
  } satisfies PlanStore;
}
