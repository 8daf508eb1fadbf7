import type { AgentPlan, Result } from "../../model/types.js";

/** What a guarded tool's result starts with when the guard kept it from running. */
export const NOT_RUN = "Not run. ";

/** The codes by which a plan call says that the step which the response went on to has not started. */
const HINTS = new Set(["not_started", "needs_approval"]);
const REFUSALS = new Set(["needs_approval", "removed_by_user", "taken"]);

/**
 * What to tell the model in place of running one of the app's guarded tools, or nothing if it may run.
 * `applied` has the plan calls of the same response, with `undefined` for one that has not applied.
 * It rejects when the plan cannot be asked, and the tool must not run then either.
 */
export async function refusalOfWork(
  plan: AgentPlan,
  applied: readonly (Result | undefined)[],
): Promise<string | undefined> {
  const stop = applied.find((result) => result && stopsWork(result));
  if (stop) return NOT_RUN + stop.text;
  if (applied.includes(undefined)) {
    return `${NOT_RUN}A plan call in the same response has not applied. Call this again once it has.`;
  }
  const leave = await plan.mayWork();
  return leave.ok ? undefined : NOT_RUN + leave.text;
}

function stopsWork(result: Result): boolean {
  return result.ok ? result.hints.some(({ code }) => HINTS.has(code)) : REFUSALS.has(result.error.code);
}
