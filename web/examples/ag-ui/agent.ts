import { HttpAgent, type HttpAgentConfig } from "@ag-ui/client";
import type { AgentPlan } from "chatplan";
import { type PlanMiddlewareOptions, planMiddleware } from "chatplan/ag-ui";

/** An agent for any AG-UI backend. Run it yourself, or hand it to CopilotKit. `deploy` is a frontend tool. */
export function planningAgent(
  config: HttpAgentConfig,
  plans: { get(threadId: string): AgentPlan },
  options?: PlanMiddlewareOptions,
): HttpAgent {
  const agent = new HttpAgent(config);
  agent.use(planMiddleware(plans, { guard: ["deploy"], ...options }));
  return agent;
}
