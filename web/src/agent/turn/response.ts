import type { AgentPlan, Result } from "../../model/types.js";
import { isPlanTool, runCall } from "./calls.js";
import { NOT_RUN, refusalOfWork } from "./guard.js";
import { INTERRUPTED } from "./notes.js";

/** A call as the model sent it. `args` may be JSON text. */
export interface ToolCall {
  name: string;
  args: unknown;
}

/** The plan calls of one response. They apply in the model's order, before any guarded call of it runs. */
export class PlanCalls {
  readonly #plan: AgentPlan;
  readonly #applied: (Result | undefined)[] = [];

  constructor(plan: AgentPlan) {
    this.#plan = plan;
  }

  /** Gives what the model is told. A plan that cannot be read or saved makes that the error. */
  async apply({ name, args }: ToolCall, callId?: string): Promise<string> {
    try {
      const result = await runCall(this.#plan, name, args, callId);
      this.#applied.push(result);
      return result.text;
    } catch (error) {
      return this.skip(String(error));
    }
  }

  /** Takes note of a call that did not apply, and gives `why` back. */
  skip(why: string): string {
    this.#applied.push(undefined);
    return why;
  }

  /** What a guarded call gets in place of running, if anything. */
  refusal(): Promise<string | undefined> {
    return refusalOfWork(this.#plan, this.#applied).catch((error) => `${NOT_RUN}${error}`);
  }
}

/** The app's tools by name. Each gets the arguments as they were passed, and gives the text of its result. */
export type Work = Record<string, (args: unknown) => string | Promise<string>>;

/** Answers every call of a response, in its order. Stop leaves none without a result. */
export async function answerCalls(
  plan: AgentPlan,
  calls: readonly ToolCall[],
  { guarded = {}, tools = {}, signal }: { guarded?: Work; tools?: Work; signal: AbortSignal },
): Promise<string[]> {
  const planCalls = new PlanCalls(plan);
  const texts = calls.map(() => INTERRUPTED);
  for (const [index, call] of calls.entries()) {
    if (isPlanTool(call.name) && !signal.aborted) texts[index] = await planCalls.apply(call);
  }
  const known = new Map(Object.entries({ ...tools, ...guarded }));
  const working = calls.map(async ({ name, args }, index) => {
    if (isPlanTool(name)) return;
    const refusal = Object.hasOwn(guarded, name) ? await planCalls.refusal() : undefined;
    if (!signal.aborted) texts[index] = refusal ?? (await resultOf(known.get(name), name, args));
  });
  await Promise.all(working);
  return texts;
}

async function resultOf(tool: Work[string] | undefined, name: string, args: unknown): Promise<string> {
  if (!tool) return `There is no tool named ${JSON.stringify(name)}. Use one of those that you were given.`;
  try {
    return await tool(args);
  } catch (error) {
    return String(error);
  }
}
