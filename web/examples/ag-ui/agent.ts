import { HttpAgent, type HttpAgentConfig } from "@ag-ui/client";
import type { AgentPlan } from "chatplan";
import { type PlanMiddlewareOptions, planMiddleware } from "chatplan/ag-ui";

/**
 * An agent for any AG-UI backend. Run it yourself, or hand it to CopilotKit.
 * A hold stops every frontend tool but `search`, which only reads.
 */
export function planningAgent(
  config: HttpAgentConfig,
  plans: { get(threadId: string): AgentPlan },
  options?: PlanMiddlewareOptions,
): HttpAgent {
  const agent = new HttpAgent(config);
  const signal = () => agent.abortController.signal;
  agent.use(planMiddleware(plans, { unguarded: ["search"], signal, ...options }));
  return agent;
}
