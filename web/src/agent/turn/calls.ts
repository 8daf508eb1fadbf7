import { captureArguments } from "../../engine/arguments.js";
import { NOT_RUN, UNREACHABLE, WHICH_STEP } from "../../generated/tools.js";
import { ChatplanError } from "../../model/error.js";
import type { TurnAnswer, TurnCall, TurnReply, TurnRequest } from "../../model/turn.js";
import type { AgentPlan } from "../../model/types.js";
import { toolDefinitions } from "../tools.js";

const NAMES = new Set(toolDefinitions().map(({ name }) => name));

/** A call as the model sent it. `args` may be JSON text. */
export interface ToolCall {
  name: string;
  args: unknown;
}

/** The same, with what the engine needs to know of it. */
export interface Call extends ToolCall, Pick<TurnCall, "id" | "unguarded" | "withheld"> {}

export type ApplyOptions = Pick<TurnRequest, "more" | "preview">;

export function isPlanTool(name: string): boolean {
  return NAMES.has(name);
}

/** Whether a call's result says that the plan kept it from running. */
export function wasStopped(result: unknown): boolean {
  return typeof result === "string" && result.startsWith(NOT_RUN);
}

/** Whether it says only that the model should think again, which is nothing for the user to see. */
export function wasQuestioned(result: unknown): boolean {
  return typeof result === "string" && result.startsWith(WHICH_STEP);
}

/** Whether it says that the plan could not be asked, which is a failure and no decision. */
export function wasUnreachable(result: unknown): boolean {
  return typeof result === "string" && result.startsWith(UNREACHABLE.slice(0, UNREACHABLE.indexOf("%s")));
}

/** Providers refuse a history in which a call's arguments are not an object. `applyCalls` undoes this. */
export function asObject(input: unknown): Record<string, unknown> {
  return isObject(input) ? input : { unparsed: input };
}

/** Has the engine answer a response's calls. It never rejects: if the plan cannot be asked, no guarded work runs. */
export async function applyCalls(
  plan: AgentPlan,
  calls: readonly Call[],
  options: ApplyOptions,
): Promise<Applied> {
  return orFailure(calls, () => plan.turn("apply", { ...options, calls: calls.map(forEngine) }));
}

type Applied = Pick<TurnReply, "answers" | "ended" | "checks">;

/** The same, for a caller that sends the command itself. */
export async function orFailure(calls: readonly Call[], apply: () => Promise<Applied>): Promise<Applied> {
  try {
    return await apply();
  } catch (error) {
    const failure = failureOf(error);
    const runsAnyway = ({ name, unguarded }: Call) => unguarded && !isPlanTool(name);
    return {
      answers: calls.map((call) => (runsAnyway(call) ? { run: true, text: "" } : failure)),
      ended: false,
    };
  }
}

export function forEngine({ name, args, id, unguarded, withheld }: Call): TurnCall {
  if (!isPlanTool(name)) return { name: String(name), unguarded };
  const asSent = isObject(args) && "unparsed" in args ? args.unparsed : args;
  return { name, id, withheld, ...captureArguments(asSent) };
}

/** A failure's own words may name the app's systems, so the model gets its code alone. A limit's are ours. */
function failureOf(error: unknown): TurnAnswer {
  const { code, message } = error instanceof ChatplanError ? error : { code: "unavailable", message: "" };
  const text = code === "limit" ? NOT_RUN + message : UNREACHABLE.replace("%s", code);
  return { run: false, text, stopped: code };
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
