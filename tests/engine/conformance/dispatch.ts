import type { AgentPlan, Brief, Result, Steering, UserEdits } from "../../../web/src/model/types.js";
import type { Call } from "./scenario.js";

type WholePlan = AgentPlan & { user: UserEdits; steer: Steering };

/** Makes a scenario's call on a plan. It uses nothing outside itself, so that a page can run its text. */
export function callPlan(plan: WholePlan, { by, name, as, args, callId }: Call): Promise<Result | Brief> {
  const agent = as ? plan.agent(as) : plan;
  if (by === "agent") return agent.call(name, args, { callId });
  const { id, key, to, text, ...rest } = args ?? {};
  const special = {
    "user add": [rest],
    "user paste": [text],
    "steer insert": [rest],
    "steer rename": [id, rest.title],
    "steer comment": [id, text],
    "steer sendBack": [id, text],
    "host attach": [rest, { to }],
    "host brief": [rest],
    "host news": [{ callId }],
    "host mayWork": [],
    "host release": [],
  };
  const methods = by === "host" ? agent : plan[by];
  return methods[name](...(special[`${by} ${name}`] ?? [id ?? key, rest]));
}
