import { useAgentChat } from "@cloudflare/ai-chat/react";
import { useAgent } from "agents/react";
import { getToolName, isToolUIPart } from "ai";
import { withoutPlanParts } from "chatplan/ai-sdk";
import { TasksPanel } from "chatplan/react";

const account = await (await fetch("/api/me")).text();

export default function Chat() {
  const agent = useAgent({ agent: "ChatAgent", name: account });
  const chat = useAgentChat({
    agent,
    onToolCall({ toolCall: { toolName, toolCallId }, addToolOutput }) {
      const output = Intl.DateTimeFormat().resolvedOptions().timeZone;
      if (toolName === "timezone") addToolOutput({ toolCallId, output });
    },
  });

  return (
    <main>
      {chat.messages.map(withoutPlanParts).map(({ id, role, parts }) => (
        <p key={id} className={role}>
          {parts.map((part) => {
            if (isToolUIPart(part)) return `[${getToolName(part)}] `;
            return part.type === "text" ? `${part.text} ` : null;
          })}
        </p>
      ))}
      <TasksPanel chat={chat} url="/agents/chat-agent/{id}" account={account} />
      <form action={(form) => void chat.sendMessage({ text: String(form.get("text")) })}>
        <input name="text" aria-label="Message" required />
        <button type="submit">Send</button>
        <button type="button" onClick={() => chat.stop()}>
          Stop
        </button>
        <button type="button" onClick={() => chat.regenerate()}>
          Regenerate
        </button>
        <button type="button" onClick={chat.clearHistory}>
          Clear
        </button>
      </form>
    </main>
  );
}
