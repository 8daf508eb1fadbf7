import type { Tool, ToolSet } from "ai";
import { NOT_RUN } from "../../generated/tools.js";
import type { AgentPlan } from "../../model/types.js";
import { isPlanTool } from "../turn/calls.js";
import { type CallOptions, StepCalls, Stopped } from "./step-calls.js";
import { startsCallsEarly } from "./version.js";

type Execute = (input: unknown, options: CallOptions) => unknown;

const UNBOUND = "guardTools needs the plan's calls to run beside it: use planTools(plan).";
const TOO_EARLY =
  "This version of ai runs a tool before its response is complete, so a hold could be passed. Update to 6.0.260 " +
  "or 5.0.241, or use planTurn and pass on all that its prepareStep gives.";

/**
 * Puts the plan in front of the app's tools, but for those named in `unguarded`, so that a hold stops real work.
 * A call that may not run ends as an error, whose text starts `Not run. ` and says why. Put `planTools(plan)`
 * beside them.
 */
export function guardTools<Tools extends ToolSet>(
  plan: AgentPlan,
  tools: Tools,
  { unguarded = [] }: { unguarded?: readonly string[] } = {},
): Tools {
  const guarded = Object.entries(tools).map(([name, tool]) => {
    return [name, isPlanTool(name) || unguarded.includes(name) ? tool : guardTool(plan, name, tool as Tool)];
  });
  return Object.fromEntries(guarded);
}

function guardTool(plan: AgentPlan, name: string, tool: Tool): object {
  const execute = tool.execute?.bind(tool) as Execute | undefined;
  if (!execute) throw new TypeError(`The tool "${name}" has no execute, so guardTools cannot stop it.`);

  async function guard(options: CallOptions): Promise<void> {
    const calls = StepCalls.of(options.messages);
    if (calls.unbound) throw new Stopped(NOT_RUN + UNBOUND);
    if (calls.mayBeIncomplete && (await startsCallsEarly())) throw new Stopped(NOT_RUN + TOO_EARLY);
    await calls.execute(plan, { name, args: undefined }, options);
  }

  // The SDK tells a tool that streams its output by what execute returns, before it has awaited anything.
  const streams = Object(tool.execute)[Symbol.toStringTag] === "AsyncGeneratorFunction";
  const streaming: Execute = async function* (input, options) {
    await guard(options);
    yield* execute(input, options) as AsyncIterable<unknown>;
  };
  const plain: Execute = async (input, options) => {
    await guard(options);
    return lastOf(execute(input, options));
  };
  return {
    ...tool,
    execute: streams ? streaming : plain,
    onInputAvailable(options: CallOptions) {
      StepCalls.of(options.messages).announce(options.toolCallId, name, plan);
      return tool.onInputAvailable?.(options as never);
    },
  };
}

async function lastOf(output: unknown): Promise<unknown> {
  if (!(Symbol.asyncIterator in Object(output))) return output;
  let last: unknown;
  for await (last of output as AsyncIterable<unknown>);
  return last;
}
