import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { AgentPlan } from "chatplan";
import { type PlanMiddlewareOptions, planMiddleware } from "chatplan/langchain";
import { createAgent, type DynamicStructuredTool } from "langchain";

/** Each run names its chat with `configurable.thread_id`. */
export function planningAgent(
  model: BaseChatModel,
  deploy: DynamicStructuredTool,
  plans: { get(threadId: string): AgentPlan },
  options?: PlanMiddlewareOptions,
) {
  const agent = createAgent({
    model,
    tools: [deploy],
    middleware: [planMiddleware(plans, { guard: ["deploy"], ...options })],
  }).withConfig({ recursionLimit: 310 });
  return agent;
}
