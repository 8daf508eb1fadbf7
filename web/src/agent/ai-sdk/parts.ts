import type { DynamicToolUIPart, ToolUIPart, UIMessage } from "ai";

export type Part = UIMessage["parts"][number];
export type CallPart = ToolUIPart | DynamicToolUIPart;

/** The SDK's own test leaves out dynamic tools in version 5. */
export function isCall(part: Part): part is CallPart {
  return part.type === "dynamic-tool" || part.type.startsWith("tool-");
}

export function toolOf(call: CallPart): string {
  return call.type === "dynamic-tool" ? call.toolName : call.type.slice("tool-".length);
}

/** Whether a provider can end the assistant's message on this part. */
export function isSpoken(part: Part): boolean {
  if (isCall(part)) return part.state !== "input-streaming";
  return part.type === "file" || (part.type === "text" && part.text.trim() !== "");
}

/** A message's parts by the response that they came in. */
export function stepsOf(parts: readonly Part[]): Part[][] {
  const steps: Part[][] = [];
  for (const part of parts) {
    if (part.type === "step-start" || steps.length === 0) steps.push([]);
    steps.at(-1)?.push(part);
  }
  return steps;
}

/** What the model would last see of these parts of an answer, unless that is a message to it. */
export function endingOf(parts: readonly Part[]): "words" | "results" | undefined {
  const last = parts.findLastIndex(isSpoken);
  if (last < 0 || parts.slice(last).some(({ type }) => type === "steering-message")) return undefined;
  const step = stepsOf(parts.slice(0, last + 1)).at(-1) ?? [];
  if (step.some((part) => isCall(part) && !part.providerExecuted)) return "results";
  return step[0]?.type === "step-start" ? "words" : undefined;
}
