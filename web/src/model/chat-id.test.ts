import { expect, test } from "@playwright/test";
import { checkChatId } from "./chat-id.js";

test("a chat id is any text that a URL can carry, up to 256 code points", () => {
  for (const id of ["a", "...", " ", "a/b?c#d%", "\0", "__proto__", "x".repeat(256), "🚀".repeat(256)]) {
    expect(() => checkChatId(id)).not.toThrow();
  }
  for (const id of ["", ".", "..", "x".repeat(257), "🚀".repeat(257), "a\ud83d", "\ude80", 7, undefined]) {
    expect(() => checkChatId(id)).toThrow(RangeError);
  }
});
