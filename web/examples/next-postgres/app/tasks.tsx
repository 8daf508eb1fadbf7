"use client";

import { createPlans } from "chatplan";
import { TasksPanel } from "chatplan/react";
import { useState } from "react";

const plans = createPlans({ sync: { url: "/api/plans", transport: "http" } });

export function Tasks({ chatId }: { chatId: string }) {
  const [result, setResult] = useState("");
  const run = async () => setResult(await (await fetch("/api/agent", { method: "POST" })).text());

  return (
    <main>
      <TasksPanel plan={plans.get(chatId)} />
      <p>
        <button type="button" onClick={run}>
          Run the agent
        </button>
      </p>
      <output style={{ whiteSpace: "pre-wrap" }}>{result}</output>
    </main>
  );
}
