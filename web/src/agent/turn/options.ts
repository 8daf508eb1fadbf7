import { DEFAULT_MAX_STEPS } from "../../generated/limits.js";
import type { TurnRequest } from "../../model/turn.js";
import type { AgentPlan } from "../../model/types.js";
import type { Check } from "./check.js";

/**
 * What an agent that stops with work left is reminded of. `"turn"`: the tasks that it worked on in this
 * turn, and the user's items that it heard of. `true`: every open item. `false`: nothing.
 */
export type Reconcile = boolean | "turn";

/** What every adapter takes. */
export interface TurnOptions {
  /** The most model calls for one answer. Default 100. */
  maxSteps?: number;
  /** Default `"turn"`. A function decides each time that the model ends with `text`. */
  reconcile?: Reconcile | ((ending: { plan: AgentPlan; text: string }) => Reconcile | Promise<Reconcile>);
  /** Asked whenever the agent finishes an item. */
  check?: Check;
}

/** The same, with the defaults filled in. */
export type CheckedOptions = TurnOptions & Required<Omit<TurnOptions, "check">>;

/** Fills in the defaults. Throws for a value that makes no sense. */
export function checkOptions({
  maxSteps = DEFAULT_MAX_STEPS,
  reconcile = "turn",
  check,
}: TurnOptions): CheckedOptions {
  if (!(maxSteps >= 1)) throw new RangeError(`maxSteps must be 1 or more, not ${maxSteps}.`);
  if (typeof reconcile === "string" && reconcile !== "turn") {
    throw new RangeError(`reconcile must be true, false, "turn" or a function, not "${reconcile}".`);
  }
  if (check !== undefined && typeof check !== "function") throw new TypeError("check must be a function.");
  return { maxSteps, reconcile, check };
}

/** The option `reconcile` in the engine's words, for a response that ended with `text`. */
export async function scopeOf(
  { reconcile }: CheckedOptions,
  plan: AgentPlan,
  text: string,
): Promise<TurnRequest["reconcile"]> {
  const wanted = typeof reconcile === "function" ? await reconcile({ plan, text }) : reconcile;
  if (wanted === "turn") return wanted;
  return wanted ? "all" : "off";
}

/** One plan, or a way to find each chat's, such as what `createPlans` gives. */
export type PlanSource = AgentPlan | { get(chatId: string): AgentPlan | Promise<AgentPlan> };

export async function planOf(plans: PlanSource, chatId: string | undefined): Promise<AgentPlan> {
  if (!("get" in plans)) return plans;
  if (chatId === undefined) throw new TypeError("There is no thread id to find the chat's plan by.");
  return plans.get(chatId);
}
