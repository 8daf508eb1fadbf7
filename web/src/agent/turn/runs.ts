import { MAX_CALLS, MAX_NAME } from "../../generated/limits.js";
import type { TurnRun } from "../../model/turn.js";
import type { AgentPlan } from "../../model/types.js";

/**
 * The runs that the engine may not have yet. Every command carries them all, until one has stored them. Their ids
 * keep one that is sent twice from counting twice.
 */
export class UnsentRuns {
  #runs: TurnRun[] = [];

  add({ tool, failed, id = crypto.getRandomValues(new Uint32Array(2)).join("-") }: TurnRun): void {
    // The engine refuses a blank name, and with it the whole command.
    if (/[^\s\p{Cc}]/u.test(tool)) this.#runs.push({ tool: tool.trim().slice(0, 2 * MAX_NAME), failed, id });
  }

  next(): TurnRun[] {
    return this.#runs.slice(0, MAX_CALLS);
  }

  stored(runs: readonly TurnRun[]): void {
    this.#runs = this.#runs.filter((run) => !runs.includes(run));
  }
}

/** For tools that are used with no turn. It never rejects: a result matters more than its record. */
export async function recordRuns(plan: AgentPlan, runs: readonly TurnRun[]): Promise<void> {
  const unsent = new UnsentRuns();
  for (const run of runs) unsent.add(run);
  await plan.turn("apply", { runs: unsent.next() }).catch(() => {});
}
