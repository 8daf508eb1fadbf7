import { createPlans } from "chatplan";
import "chatplan/panel";
import { instructions, toolDefinitions } from "chatplan/tools";

// Stands in for the id of the user who is signed in.
const account = localStorage.getItem("user") ?? "guest";
const plans = createPlans({ account });
const status = document.querySelector("[role=status]");
let registration;

/** The address names the chat: index.html#trip. */
async function openChat() {
  const plan = plans.get(location.hash.slice(1) || "default");
  document.querySelector("chatplan-panel").plan = plan;
  document.querySelector("button").onclick = () => plans.delete(plan.chatId);
  if (!document.modelContext) {
    status.textContent = "This browser has no WebMCP. In Chromium, start it with --enable-features=WebMCP.";
    return;
  }
  // A name can be registered once, so the last chat's tools go first.
  registration?.abort();
  registration = new AbortController();
  await Promise.all(toolDefinitions().map((tool) => register(tool, plan, registration.signal)));
  status.textContent = `The browser's agent can now keep the plan of "${plan.chatId}".`;
}

function register({ name, description, parameters }, plan, signal) {
  const tool = {
    name,
    // A page has no say in the agent's system prompt, so the tool that it calls first carries the instructions.
    description: name === "todo_write" ? `${description}\n\n${instructions()}` : description,
    inputSchema: parameters,
    execute: async (input) => (await plan.call(name, input)).text,
  };
  return document.modelContext.registerTool(tool, { signal });
}

addEventListener("hashchange", openChat);
await openChat();
