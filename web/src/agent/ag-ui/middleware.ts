import type { BaseEvent, MiddlewareFunction, RunAgentInput } from "@ag-ui/client";
import { Observable } from "rxjs";
import { instructions, toolDefinitions } from "../tools.js";
import { checkOptions, type PlanSource, planOf, type TurnOptions } from "../turn/options.js";
import { recordRuns } from "../turn/runs.js";
import { standingOf } from "../turn/standing.js";
import { Turn } from "../turn/turn.js";
import { Answer } from "./answer.js";
import { entriesOf } from "./messages.js";
import { takePageRuns } from "./results.js";

export interface PlanMiddlewareOptions extends TurnOptions {
  /** Holds what the agent lays out until the user approves it. A function is asked as each turn begins. */
  review?: boolean | ((input: RunAgentInput) => boolean | Promise<boolean>);
  /** The frontend tools that no hold stops. A call of any other that may not run is answered before the app sees it. */
  unguarded?: readonly string[];
  /**
   * Gives the signal that Stop aborts, such as an `HttpAgent`'s `abortController.signal`. A middleware is not told of
   * `abortRun()` between the backend's runs, so without this Stop does not end the wait for a `check`.
   */
  signal?: () => AbortSignal;
  /** A language tag, for the instructions and the tools. */
  locale?: string;
}

/**
 * For `agent.use`: the agent keeps the plan of its `threadId`. The backend gets the five tools as frontend
 * tools and the instructions as context. The client sees one run, though each step with a plan call takes one.
 * `plans` is one plan, or what `createPlans` gives, or anything else with a `get`.
 */
export function planMiddleware(plans: PlanSource, options: PlanMiddlewareOptions = {}): MiddlewareFunction {
  const { review, unguarded = [], signal, locale } = options;
  const checked = checkOptions(options);
  const tools = toolDefinitions({ locale });
  const context = { description: "Instructions", value: instructions({ locale }) };

  return (input, next) =>
    new Observable<BaseEvent>((client) => {
      const stop = new AbortController();
      async function play() {
        const standing = standingOf(entriesOf(input.messages));
        const turn = new Turn(await planOf(plans, input.threadId), checked, stop.signal);
        const runs = takePageRuns(turn.plan, input);
        try {
          if (standing.ask && !input.resume?.length) {
            // They are the last answer's. Recorded first, they are not counted again when this one is regenerated.
            if (runs.length > 0) await recordRuns(turn.plan, runs);
            await turn.begin({
              key: standing.ask,
              review: typeof review === "function" ? await review(input) : review,
            });
          } else {
            await turn.begin({ resume: true });
            for (const run of runs) turn.ran(run);
          }
          const own = input.tools.filter(({ name }) => !tools.some((tool) => tool.name === name));
          const extended = { ...input, tools: [...own, ...tools], context: [...input.context, context] };
          await new Answer({ turn, input: extended, next, client, unguarded, stop: signal?.() }).play(
            standing,
          );
        } finally {
          await turn.end();
        }
      }
      play().then(
        () => client.complete(),
        (error) => client.error(error),
      );
      return () => stop.abort();
    });
}
