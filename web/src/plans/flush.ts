import { readHeads } from "../storage/summaries.js";
import type { Chat } from "./chat.js";
import type { Context } from "./context.js";

/** Sends what earlier visits left unsent, even in chats that are never opened again. One chat at a time. */
export async function flushUnsent(context: Context): Promise<void> {
  for (const { chatId, head } of await context.admit(() => readHeads(context.store()))) {
    if (!head?.unsent) continue;
    const chat = context.chatOf(chatId);
    // Having seen its unsent changes, the chat connects by itself. A failure shows in its status.
    await chat.look().catch(() => {});
    await whenSent(chat);
  }
}

/** Resolves when the server has taken or refused all that was unsent, or cannot, or `limit` has passed. */
export function whenSent(chat: Chat, limit?: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = limit && setTimeout(done, limit);
    const stop = chat.subscribe(check);
    function done() {
      clearTimeout(timer);
      stop();
      resolve();
    }
    function check() {
      const { sync, unsent } = chat.status();
      if (unsent === 0 || (sync !== "connecting" && sync !== "live")) done();
    }
    check();
  });
}
