// The plan in the Durable Object of Cloudflare's AIChatAgent, beside its messages.

import { waitUntil } from "cloudflare:workers";
import { ChatplanError } from "../../model/error.js";
import { logFailure } from "../failures.js";
import { isPlanRoute } from "../handler.js";
import { type StoreOptions, serveStore } from "../server.js";
import type { Authorize, PlanServer } from "../types.js";
import { engines } from "./engine.js";
import { durableObjectStore } from "./store.js";

/** The type of the frame that `clearHistory()` sends. */
const CLEAR = "cf_agent_chat_clear";

const MISADDRESSED =
  "The page asked this agent for another chat's plan. Its chat's id must be the agent's name, and its url " +
  "like /agents/chat-agent/{id}.";

/** What this needs of an `AIChatAgent`. The package does not depend on its types. */
interface ChatAgent {
  readonly name: string;
  onRequest(request: Request): Response | Promise<Response>;
  onMessage(connection: never, message: never): unknown;
}

/** The members that its class protects, which a type cannot ask for. */
interface Protected {
  ctx: DurableObjectState;
  resetTurnState(): void;
}

export interface AgentPlansOptions extends Omit<StoreOptions, "store"> {
  /** Asked about each of the page's requests, with the agent's name as the chat's id. */
  authorize: Authorize;
}

/**
 * Keeps an `AIChatAgent`'s plan in its own storage, serves the page at the agent's address, and deletes the plan
 * when the page clears the chat. Call it in a field of the agent: `plans = agentPlans(this, { authorize })`.
 */
export function agentPlans(chatAgent: ChatAgent, options: AgentPlansOptions): PlanServer {
  const agent = chatAgent as ChatAgent & Protected;
  if (typeof agent?.resetTurnState !== "function") {
    throw new TypeError("agentPlans takes an AIChatAgent first: plans = agentPlans(this, { authorize }).");
  }
  if (typeof options?.authorize !== "function") {
    throw new TypeError("agentPlans needs authorize: (request, name) => whether the visitor owns that chat.");
  }
  const { onError = logFailure } = options;
  const authorize: Authorize = async (request, chatId) => {
    const admission = await options.authorize(request, agent.name);
    if (chatId === agent.name || !admission) return admission;
    // The page would take its changes for delivered, and that chat's own agent would never see them.
    throw new Error(MISADDRESSED);
  };
  const store = durableObjectStore(agent.ctx.storage);
  const plans = serveStore({ waitUntil, ...options, authorize, store }, engines);

  const onRequest = agent.onRequest.bind(agent);
  agent.onRequest = (request) => (isPlanRoute(request) ? plans.fetch(request) : onRequest(request));
  onClear(agent, () => {
    const failed = (cause: unknown) =>
      onError(new ChatplanError("unavailable", "The chat was cleared, and its plan was not.", { cause }));
    agent.ctx.waitUntil(plans.delete(agent.name).catch(failed));
  });
  return plans;
}

/**
 * The agent has no hook for Clear, and takes two signs together. The page's frame may be for a sub-agent, and an
 * app may reset the turn for reasons of its own. `cleared` is called before the next message can begin a turn.
 */
function onClear(agent: ChatAgent & Protected, cleared: () => void): void {
  const onMessage = agent.onMessage.bind(agent);
  const resetTurnState = agent.resetTurnState.bind(agent);
  let clearing = 0;
  agent.onMessage = async (connection, message) => {
    if (!isClear(message)) return onMessage(connection, message);
    clearing++;
    try {
      return await onMessage(connection, message);
    } finally {
      clearing--;
    }
  };
  agent.resetTurnState = () => {
    resetTurnState();
    if (clearing > 0) cleared();
  };
}

function isClear(message: unknown): boolean {
  // Most frames hold the whole conversation, with its images, and the agent parses them too.
  if (typeof message !== "string" || !message.includes(CLEAR)) return false;
  try {
    return JSON.parse(message).type === CLEAR;
  } catch {
    return false;
  }
}
