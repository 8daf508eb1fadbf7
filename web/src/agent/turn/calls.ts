import type { AgentPlan, Result } from "../../model/types.js";
import { toolDefinitions } from "../tools.js";

const NAMES = new Set(toolDefinitions().map(({ name }) => name));

export function isPlanTool(name: string): boolean {
  return NAMES.has(name);
}

/** Providers refuse a history in which a call's arguments are not an object. `runCall` undoes this. */
export function asObject(input: unknown): Record<string, unknown> {
  return isObject(input) ? input : { unparsed: input };
}

export function runCall(plan: AgentPlan, tool: string, input: unknown, callId?: string): Promise<Result> {
  const args = isObject(input) && "unparsed" in input ? input.unparsed : input;
  return plan.call(tool, args, { callId });
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
