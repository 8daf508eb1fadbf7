import type { Tool, ToolSet } from "ai";
import { NOT_RUN } from "../../generated/tools.js";
import type { AgentPlan } from "../../model/types.js";
import { isPlanTool } from "../turn/calls.js";
import { type Finish, saysError } from "../turn/response-runs.js";
import { type CallOptions, StepCalls, Stopped } from "./step-calls.js";
import { startsCallsEarly } from "./version.js";

type Execute = (input: unknown, options: CallOptions) => unknown;

const WRAPPED = Symbol("guardTools");

const UNBOUND = "guardTools needs the plan's calls to run beside it: use planTools(plan).";
const TOO_EARLY =
  "This version of ai runs a tool before its response is complete, so a hold could be passed. Update to 6.0.260 " +
  "or 5.0.241, or use planTurn and pass on all that its prepareStep gives.";

/**
 * Puts the plan in front of the app's tools, but for those named in `unguarded`, so that a hold stops real work.
 * A call that may not run ends as an error, whose text starts `Not run. ` and says why. Every call that runs is
 * recorded on the step in progress. Put `planTools(plan)` beside them.
 */
export function guardTools<Tools extends ToolSet>(
  plan: AgentPlan,
  tools: Tools,
  { unguarded = [] }: { unguarded?: readonly string[] } = {},
): Tools {
  const wrapped = Object.entries(tools).map(([name, tool]) => {
    return [name, isPlanTool(name) ? tool : wrapTool(plan, name, tool as Tool, unguarded.includes(name))];
  });
  return Object.fromEntries(wrapped);
}

/** Whether `guardTools` made this tool. A second wrapping would record each of its calls twice. */
export function isWrapped(tool: object): boolean {
  return WRAPPED in tool;
}

function wrapTool(plan: AgentPlan, name: string, tool: Tool, unguarded: boolean): object {
  const execute = tool.execute?.bind(tool) as Execute | undefined;
  if (!execute && unguarded) return tool;
  if (!execute) {
    throw new TypeError(
      `The tool "${name}" has no execute, so guardTools cannot stop it. Name it in unguarded.`,
    );
  }
  // The SDK tells a tool that streams its output by what execute returns, before it has awaited anything.
  const streams = Object(tool.execute)[Symbol.toStringTag] === "AsyncGeneratorFunction";

  return {
    ...tool,
    [WRAPPED]: true,
    execute(input: unknown, options: CallOptions) {
      const finish = StepCalls.of(options.messages).track(plan, name, options);
      const call = { tool: name, finish, stop: options.abortSignal };
      if (unguarded) {
        const output = attempt(() => execute(input, options));
        const outputs = recorded(call, () => output);
        return isStream(output) ? outputs : lastOf(outputs);
      }
      const outputs = recorded({ ...call, guard: () => guard(plan, name, options) }, () =>
        execute(input, options),
      );
      return streams ? outputs : lastOf(outputs);
    },
    onInputAvailable(options: CallOptions) {
      StepCalls.of(options.messages).announce(options.toolCallId, name, plan, unguarded);
      return tool.onInputAvailable?.(options as never);
    },
  };
}

async function guard(plan: AgentPlan, name: string, options: CallOptions): Promise<void> {
  const calls = StepCalls.of(options.messages);
  if (calls.unbound) throw new Stopped(NOT_RUN + UNBOUND);
  if (calls.mayBeIncomplete && (await startsCallsEarly())) throw new Stopped(NOT_RUN + TOO_EARLY);
  await calls.execute(plan, { name, args: undefined }, options);
}

interface Tracked {
  tool: string;
  finish: Finish;
  stop: AbortSignal | undefined;
  /** Throws if the call may not run. */
  guard?: () => Promise<void>;
}

/** A call's outputs, of which a tool that does not stream has one. */
async function* recorded(
  { tool, finish, stop, guard }: Tracked,
  run: () => unknown,
): AsyncGenerator<unknown> {
  let started = false;
  let failed: boolean | undefined;
  try {
    await guard?.();
    started = true;
    const output = run();
    let last: unknown;
    for await (last of isStream(output) ? output : [output]) yield last;
    failed = saysError(last);
  } catch (error) {
    if (started && !stop?.aborted) failed = true;
    throw error;
  } finally {
    await finish(failed === undefined ? undefined : { tool, failed });
  }
}

/** Turns a throw into a rejection. */
function attempt(run: () => unknown): unknown {
  try {
    return run();
  } catch (error) {
    return Promise.reject(error);
  }
}

function isStream(output: unknown): output is AsyncIterable<unknown> {
  return Symbol.asyncIterator in Object(output);
}

async function lastOf(outputs: AsyncIterable<unknown>): Promise<unknown> {
  let last: unknown;
  for await (last of outputs);
  return last;
}
