"use client";

import { createPlans } from "chatplan";
import { TasksPanel } from "chatplan/react";
import { useMemo, useState } from "react";

const sync = { url: "/api/plans", transport: "http" } as const;

export function Tasks({ account, chatId }: { account: string; chatId: string }) {
  const plans = useMemo(() => createPlans({ account, sync }), [account]);
  const [result, setResult] = useState("");
  const send = async (method: string) =>
    setResult(await (await fetch(`/api/chats/${chatId}`, { method })).text());

  return (
    <main>
      <TasksPanel plan={plans.get(chatId)} />
      <p>
        <button type="button" onClick={() => send("POST")}>
          Run the agent
        </button>{" "}
        <button type="button" onClick={() => send("DELETE")}>
          Delete the chat
        </button>
      </p>
      <output style={{ whiteSpace: "pre-wrap" }}>{result}</output>
    </main>
  );
}
