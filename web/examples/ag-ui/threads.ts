import type { HttpAgentConfig } from "@ag-ui/client";
import { createPlans, type PlansOptions } from "chatplan";
import { planningAgent } from "./agent.js";

/** One user's threads in the page. `account` is the id of the user who is signed in. */
export function threadsOf(account: string, options?: PlansOptions) {
  const plans = createPlans({ ...options, account });
  return {
    plans,
    agentFor: (config: HttpAgentConfig) => planningAgent(config, plans),
    deleteThread: (threadId: string) => plans.delete(threadId),
  };
}
