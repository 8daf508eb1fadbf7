import type { AgentPlan } from "../../model/types.js";
import { checkOptions, type TurnOptions } from "./options.js";
import { answerCalls, type ToolCall, type Work } from "./response.js";
import { Turn } from "./turn.js";

export interface RunTurnOptions extends TurnOptions {
  /** The id of the user's message. The same id again rewinds the plan, for regenerate and edit. */
  key: string;
  /** Holds what the agent lays out in this turn until the user approves it. */
  review?: boolean;
  /** Stop. */
  signal?: AbortSignal;
  /** The app's tools that a hold stops. */
  guarded?: Work;
  /** Its other tools. */
  tools?: Work;
}

/** What one request to the model needs. */
export interface Step {
  /** Add each to the conversation as a user's message before the request, and keep it there. */
  notes: string[];
  /** Aborted by Stop, and by a newer turn on the same plan. */
  signal: AbortSignal;
  /** Runs a whole response's calls, and gives their results in the same order. The model is then asked again. */
  run(calls: readonly ToolCall[]): Promise<string[]>;
}

/**
 * A whole turn around an app's own client. `ask` makes one request, passes the response's calls to `run`,
 * adds all of it to the conversation, and gives the response's text.
 */
export async function runTurn(
  plan: AgentPlan,
  options: RunTurnOptions,
  ask: (step: Step) => Promise<string>,
): Promise<void> {
  const turn = new Turn(plan, checkOptions(options), options.signal);
  const { signal } = turn.run;
  try {
    if (signal.aborted) return;
    await turn.begin(options.key, { review: options.review });
    let notes = await turn.news();
    // Notes count as told, so the app gets them even when Stop has come.
    while (notes.length > 0 || !signal.aborted) {
      let called = false;
      const run: Step["run"] = (calls) => {
        called ||= calls.length > 0;
        return answerCalls(plan, calls, { ...options, signal });
      };
      const text = await ask({ notes: notes.map((note) => note.text), signal, run });
      turn.count(1);
      if (signal.aborted || (called && turn.stepsLeft <= 0)) return;
      notes = called ? await turn.news() : await turn.reconcile(text);
      if (!called && notes.length === 0) return;
    }
  } finally {
    await turn.run.end("idle");
  }
}
