import { jsonSchema, type Tool } from "ai";
import type { AgentPlan } from "../../model/types.js";
import { type ToolDefinition, toolDefinitions } from "../tools.js";
import { asObject, isPlanTool } from "../turn/calls.js";
import { type CallOptions, StepCalls } from "./step-calls.js";

type PlanToolName = "todo_list" | "todo_add" | "todo_update" | "todo_remove" | "todo_write";

/**
 * The five tools for `streamText`, `generateText` or an agent. With a plan they run against it. Without
 * one they are definitions only, and `planTransport` answers them.
 */
export function planTools(
  plan?: AgentPlan,
  { locale }: { locale?: string } = {},
): Record<PlanToolName, Tool<unknown, string>> {
  const tools = toolDefinitions({ locale }).map((definition) => [
    definition.name,
    planTool(definition, plan),
  ]);
  return Object.fromEntries(tools);
}

function planTool(
  { name, description, parameters }: ToolDefinition,
  plan?: AgentPlan,
): Tool<unknown, string> {
  function announce({ toolCallId, messages }: CallOptions): void {
    const calls = StepCalls.of(messages);
    calls.announce(toolCallId, name, plan);
    calls.unbound ||= !plan;
  }
  const definition = {
    description,
    // Left unsaid, OpenAI's Responses API makes every optional argument required.
    strict: false,
    inputSchema: jsonSchema<unknown>(parameters, {
      validate: (input) => ({ success: true, value: asObject(input) }),
    }),
    // A call that cannot be parsed gets only the first, and one that is not streamed may get only the second.
    onInputStart: announce,
    onInputAvailable: announce,
  };
  if (!plan) return { ...definition, outputSchema: jsonSchema<string>({ type: "string" }) };
  return {
    ...definition,
    async execute(args, options) {
      // Some providers number each response's calls from zero. The position tells those from a retry.
      const id = `${options.messages.length}-${options.toolCallId}`;
      const calls = StepCalls.of(options.messages);
      const finish = calls.track(plan, name, options);
      return calls.execute(plan, { name, args, id }, options).finally(finish);
    },
  };
}

/**
 * For `repairToolCall`: lets a plan tool's arguments that are not JSON through to the engine, which mends
 * them or says what to send. It gives `null` for any other tool, so an app's own repair can follow it.
 */
export async function repairPlanCall<Call extends { toolName: string; input: string }>({
  toolCall,
  tools,
}: {
  toolCall: Call;
  tools: object;
}): Promise<Call | null> {
  if (!isPlanTool(toolCall.toolName) || !(toolCall.toolName in tools)) return null;
  return { ...toolCall, input: JSON.stringify(toolCall.input) };
}
