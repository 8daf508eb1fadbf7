// What a call of one of the app's tools came to.

import { type AIMessage, MiddlewareError, ToolInvocationError, ToolMessage } from "langchain";
import type { TurnRun } from "../../model/turn.js";
import { saysError } from "../turn/response-runs.js";

/** A tool gives a message, or a command whose update holds one. */
export function hasFailed(result: unknown): boolean {
  const messages = [result, Object(result).update?.messages].flat().filter(ToolMessage.isInstance);
  return messages.some(({ status, content }) => status === "error" || saysError(content));
}

/** Whether a tool failed with `error`. An interrupt only pauses it, and with bad arguments it never started. */
export function isFailure(error: unknown): boolean {
  if (MiddlewareError.isInstance(error)) return isFailure(error.cause);
  return !Object(error).is_bubble_up && !ToolInvocationError.isInstance(error);
}

/** The tools that the provider ran while the model wrote this response. */
export function providersRuns({ contentBlocks }: AIMessage): TurnRun[] {
  const results = contentBlocks.filter((block) => block.type === "server_tool_call_result");
  return contentBlocks.flatMap((call) => {
    if (call.type !== "server_tool_call") return [];
    const result = results.find(({ toolCallId }) => toolCallId === call.id);
    return result ? [{ tool: call.name, failed: result.status === "error" }] : [];
  });
}
