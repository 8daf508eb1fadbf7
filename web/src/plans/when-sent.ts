import type { Chat } from "./chat.js";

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
