import { asSchema, jsonSchema, type Tool, type ToolSet } from "ai";
import type { AgentPlan } from "../../model/types.js";
import { isPlanTool } from "../turn/calls.js";
import { NOT_RUN, refusalOfWork } from "../turn/guard.js";
import { StepCalls } from "./step-calls.js";

type Execute = (input: unknown, options: { messages: object }) => unknown;

/**
 * Puts the plan in front of the app's tools, so that a hold stops real work. A call that may not run has a
 * string as its output, which starts `Not run. ` and says why. Put `planTools(plan)` beside them.
 */
export function guardTools<Tools extends ToolSet>(plan: AgentPlan, tools: Tools): Tools {
  const guarded = Object.entries(tools).map(([name, tool]) => {
    return [name, isPlanTool(name) ? tool : guardTool(plan, name, tool as Tool)];
  });
  return Object.fromEntries(guarded);
}

function guardTool(plan: AgentPlan, name: string, tool: Tool): object {
  const execute = tool.execute?.bind(tool) as Execute | undefined;
  if (!execute) throw new TypeError(`The tool "${name}" has no execute, so guardTools cannot stop it.`);

  async function refusal(messages: object): Promise<string | undefined> {
    const calls = StepCalls.of(messages);
    if (calls.unbound)
      throw new Error("guardTools needs the plan's calls to run beside it: use planTools(plan).");
    return refusalOfWork(plan, await calls.applied());
  }

  // The SDK tells a tool that streams its output by what execute returns, before it has awaited anything.
  const streams = Object(tool.execute)[Symbol.toStringTag] === "AsyncGeneratorFunction";
  const streaming: Execute = async function* (input, options) {
    const text = await refusal(options.messages);
    if (text) yield text;
    else yield* execute(input, options) as AsyncIterable<unknown>;
  };
  const plain: Execute = async (input, options) => {
    return (await refusal(options.messages)) ?? lastOf(execute(input, options));
  };
  return { ...tool, ...takingRefusals(tool), execute: streams ? streaming : plain };
}

async function lastOf(output: unknown): Promise<unknown> {
  if (!(Symbol.asyncIterator in Object(output))) return output;
  let last: unknown;
  for await (last of output as AsyncIterable<unknown>);
  return last;
}

const isRefusal = (output: unknown): output is string =>
  typeof output === "string" && output.startsWith(NOT_RUN);

/** What a tool says about its own output does not hold for a refusal. */
function takingRefusals({ outputSchema, toModelOutput }: Tool): object {
  const schema = outputSchema && asSchema(outputSchema);
  return {
    outputSchema:
      schema &&
      jsonSchema(() => schema.jsonSchema, {
        validate: (value) => (!isRefusal(value) && schema.validate?.(value)) || { success: true, value },
      }),
    toModelOutput:
      toModelOutput &&
      ((result: Parameters<typeof toModelOutput>[0]) => {
        // Version 5 passes the output itself.
        const refusal = [result, Object(result).output].find(isRefusal);
        return refusal ? { type: "text", value: refusal } : toModelOutput(result);
      }),
  };
}
