// Stands in for your transcript and your composer.

import type { UseChatHelpers } from "@ai-sdk/react";
import { getToolName, isToolUIPart, type UIMessage } from "ai";

export function Message({ message }: { message: UIMessage }) {
  const words = message.parts.flatMap((part) => {
    if (isToolUIPart(part)) return `[${String(getToolName(part))}]`;
    return part.type === "text" ? part.text : [];
  });
  return <p className={message.role}>{words.join(" ")}</p>;
}

export function Composer({ chat }: { chat: UseChatHelpers<UIMessage> }) {
  const busy = chat.status === "submitted" || chat.status === "streaming";
  async function deleteChat() {
    const response = await fetch("/api/chat", { method: "DELETE", body: JSON.stringify({ id: chat.id }) });
    if (response.ok) location.assign("/");
  }
  return (
    <form action={(form) => void (busy ? chat.stop() : chat.sendMessage({ text: String(form.get("text")) }))}>
      {chat.error && <p role="alert">{chat.error.message}</p>}
      <input name="text" aria-label="Message" required={!busy} />
      <button type="submit">{busy ? "Stop" : "Send"}</button>
      <button type="button" disabled={busy || chat.messages.length === 0} onClick={() => chat.regenerate()}>
        Regenerate
      </button>
      <button type="button" disabled={busy || chat.messages.length === 0} onClick={deleteChat}>
        Delete the chat
      </button>
    </form>
  );
}
