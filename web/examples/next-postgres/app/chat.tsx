"use client";

import { useChat } from "@ai-sdk/react";
import type { UIMessage } from "ai";
import { withoutPlanParts } from "chatplan/ai-sdk";
import { TasksPanel } from "chatplan/react";
import { Composer, Message } from "./views";

export function Chat({ id, stored, account }: { id: string; stored: UIMessage[]; account: string }) {
  const chat = useChat({ id, messages: stored });
  return (
    <main>
      {chat.messages.map((message) => (
        <Message key={message.id} message={withoutPlanParts(message)} />
      ))}
      <TasksPanel chat={chat} url="/api/plans" account={account} />
      <Composer chat={chat} />
    </main>
  );
}
