import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { AgentPlan } from "chatplan";
import { type PlanMiddlewareOptions, planMiddleware } from "chatplan/langchain";
import { createAgent, type DynamicStructuredTool, toolErrorMiddleware } from "langchain";

/** Each run names its chat with `configurable.thread_id`. A hold stops every tool but `search`, which only reads. */
export function planningAgent(
  model: BaseChatModel,
  tools: DynamicStructuredTool[],
  plans: { get(threadId: string): AgentPlan },
  options?: PlanMiddlewareOptions,
) {
  const agent = createAgent({
    model,
    tools,
    middleware: [
      // Behind any middleware, a tool that throws would end the run.
      toolErrorMiddleware({ onError: String }),
      planMiddleware(plans, { unguarded: ["search"], ...options }),
    ],
  }).withConfig({ recursionLimit: 310 });
  return agent;
}
