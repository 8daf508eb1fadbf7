import { useAgentChat } from "@cloudflare/ai-chat/react";
import { useAgent } from "agents/react";
import { createPlans } from "chatplan";
import { TasksPanel } from "chatplan/react";

const account = await (await fetch("/api/me")).text();
const name = account;
const url = `/agents/chat-agent/${name}`;
const plans = createPlans({ account, sync: { url, transport: "http" } });

export default function Chat() {
  const agent = useAgent({ agent: "ChatAgent", name });
  const { messages, sendMessage, regenerate, stop, clearHistory } = useAgentChat({ agent });
  const deleteChat = async () => {
    await stop();
    if ((await fetch(url, { method: "DELETE" })).ok) clearHistory();
  };

  return (
    <main>
      {messages.map(({ id, role, parts }) => (
        <p key={id} className={role}>
          {parts.map((part) => (part.type === "text" ? `${part.text} ` : ""))}
        </p>
      ))}
      <form action={(form) => void sendMessage({ text: String(form.get("text")) })}>
        <input name="text" aria-label="Message" required />
        <button type="submit">Send</button>
        <button type="button" onClick={() => stop()}>
          Stop
        </button>
        <button type="button" onClick={() => regenerate()}>
          Regenerate
        </button>
        <button type="button" onClick={deleteChat}>
          Delete the chat
        </button>
      </form>
      <TasksPanel plan={plans.get(name)} steer onContinue={({ text }) => sendMessage({ text })} />
    </main>
  );
}
