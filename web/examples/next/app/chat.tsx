"use client";

import { useChat } from "@ai-sdk/react";
import { DefaultChatTransport } from "ai";
import { createPlans } from "chatplan";
import { planTransport } from "chatplan/ai-sdk";
import { TasksPanel } from "chatplan/react";
import { useState } from "react";

export function Chat({ account }: { account: string }) {
  const [plans] = useState(() => createPlans({ account }));
  const [transport] = useState(() => planTransport(new DefaultChatTransport(), plans));
  const chat = useChat({ id: "my-chat", transport });
  const { id, messages, setMessages, sendMessage, status, stop, error } = chat;
  const deleteChat = () => plans.delete(id).then(() => setMessages([]));
  const busy = status === "submitted" || status === "streaming";

  return (
    <main>
      <div>
        {messages.map(({ id, role, parts }) => (
          <p key={id} className={role}>
            {parts.map((part) => (part.type === "text" ? `${part.text} ` : ""))}
          </p>
        ))}
        {error && <p role="alert">{error.message}</p>}
        <form action={(form) => void (busy ? stop() : sendMessage({ text: String(form.get("text")) }))}>
          <input name="text" aria-label="Message" required={!busy} />
          <button type="submit">{busy ? "Stop" : "Send"}</button>
          <button type="button" disabled={busy} onClick={deleteChat}>
            Delete the chat
          </button>
        </form>
      </div>
      <TasksPanel chat={chat} plan={plans.get(id)} docked={false} />
    </main>
  );
}
