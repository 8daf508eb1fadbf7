// Answers that end before their work does.

import { type ChatOnFinishCallback, isToolUIPart } from "ai";
import type { Snapshot } from "chatplan";
import { MAX_STEPS } from "../agent/transport.js";
import type { Message } from "./conversations.js";

type Ending = Parameters<ChatOnFinishCallback<Message>>[0];
type Parts = Message["parts"];

/** Why an answer that raised no error is unfinished all the same, if it is. */
export function shortfallOf({ message, finishReason, isAbort }: Ending, plan: Snapshot): string | undefined {
  if (isAbort) return undefined;
  if (finishReason === "interrupted") {
    return `The agent was stopped after ${MAX_STEPS} requests, in case it is going round in circles. Check the plan, and try again to let it go on.`;
  }
  if (hasContent(lastStepOf(message.parts))) return undefined;
  // Some models say nothing more once the last step is ticked.
  const finished = [...plan.groups, ...plan.todos].every(({ status }) => status === "done");
  if (finished && hasContent(message.parts)) return undefined;
  return "The model sent an empty reply. Try again, or choose a model that can call tools.";
}

/** The messages without the step that failed. It changed nothing, and a provider would refuse half of one. */
export function withoutFailedStep(messages: Message[]): Message[] {
  const answer = messages.at(-1);
  if (answer?.role !== "assistant") return messages;
  let { parts } = answer;
  while (parts.length > 0 && !lastStepOf(parts).some(awaitsModel)) {
    parts = parts.slice(0, -lastStepOf(parts).length);
  }
  return [...messages.slice(0, -1), ...(parts.length > 0 ? [{ ...answer, parts }] : [])];
}

function lastStepOf(parts: Parts): Parts {
  const start = parts.findLastIndex(({ type }) => type === "step-start");
  return parts.slice(Math.max(start, 0));
}

function hasContent(parts: Parts): boolean {
  return parts.some((part) => isToolUIPart(part) || (part.type === "text" && part.text.trim()));
}

/** A tool's result, or a word from the plan. */
function awaitsModel(part: Parts[number]): boolean {
  return part.type === "steering-message" || (isToolUIPart(part) && part.state === "output-available");
}
