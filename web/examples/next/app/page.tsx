"use client";

import { useChat } from "@ai-sdk/react";
import { DefaultChatTransport } from "ai";
import { createPlans } from "chatplan";
import { planTransport } from "chatplan/ai-sdk";
import { TasksPanel } from "chatplan/react";

const plans = createPlans();
const transport = planTransport(new DefaultChatTransport({ api: "/api/chat" }), plans, { reconcile: "turn" });

export default function Chat() {
  const { id, messages, sendMessage, status, stop, error } = useChat({ id: "my-chat", transport });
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
        </form>
      </div>
      <TasksPanel plan={plans.get(id)} />
    </main>
  );
}
