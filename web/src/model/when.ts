import type { Plan, PlanStatus } from "./types.js";

type Watched = Pick<Plan, "status" | "subscribe">;

/** Resolves when `holds` is true of the plan's status, or `limit` has passed. */
export function when(plan: Watched, holds: (status: PlanStatus) => boolean, limit?: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = limit && setTimeout(done, limit);
    const stop = plan.subscribe(check);
    function done() {
      clearTimeout(timer);
      stop();
      resolve();
    }
    function check() {
      if (holds(plan.status())) done();
    }
    check();
  });
}

/** Resolves when the server has taken or refused all that was unsent, or cannot, or `limit` has passed. */
export function whenSent(plan: Watched, limit?: number): Promise<void> {
  return when(plan, ({ sync, unsent }) => unsent === 0 || (sync !== "connecting" && sync !== "live"), limit);
}
