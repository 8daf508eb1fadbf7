// The client keeps a note as a developer's message, which chat interfaces neither draw nor regenerate from.
// The backend gets it as the user's, since many drop a developer's or move it into the system prompt.

import { type BaseEvent, EventType, type Message, type ToolCall } from "@ag-ui/client";
import { BRIDGE, INTERRUPTED } from "../../generated/tools.js";
import { isPlanTool, wasQuestioned } from "../turn/calls.js";
import { idOfNote, kindOfNote, type Note } from "../turn/notes.js";
import type { Entry } from "../turn/standing.js";

/**
 * Whether a message is all the plan's: a note to the model, a response of plan calls only, or their result.
 * A call that the plan stopped only to ask which step it is for counts as one of those.
 */
export function isPlanMessage(message: Message, conversation: readonly Message[]): boolean {
  const isQuestioned = ({ id }: ToolCall) =>
    conversation.some(
      (other) => other.role === "tool" && other.toolCallId === id && wasQuestioned(other.content),
    );
  const isPlanCall = (call: ToolCall) => isPlanTool(call.function.name) || isQuestioned(call);
  if (message.role === "tool") {
    return conversation.flatMap(callsIn).some((call) => call.id === message.toolCallId && isPlanCall(call));
  }
  const calls = callsIn(message);
  return isNote(message) || (!message.content && calls.length > 0 && calls.every(isPlanCall));
}

const BRIDGE_ID = "bridge-before-";

const isBridge = ({ id }: Message) => id.startsWith(BRIDGE_ID);

const isNote = ({ id }: Message) => kindOfNote(id) !== undefined;

export function callsIn(message: Message): ToolCall[] {
  return (message.role === "assistant" && message.toolCalls) || [];
}

/** The calls of these messages that none of them answers. */
export function openCalls(messages: readonly Message[]): ToolCall[] {
  const answered = new Set(messages.map((message) => message.role === "tool" && message.toolCallId));
  return messages.flatMap(callsIn).filter(({ id }) => !answered.has(id));
}

export function entriesOf(messages: readonly Message[]): Entry[] {
  return messages.flatMap((message) => {
    const role = isNote(message) ? "user" : message.role;
    if (role !== "user" && role !== "assistant" && role !== "tool") return [];
    return [{ id: message.id, role, calls: callsIn(message).length > 0 }];
  });
}

export function noteEvents(note: Note): BaseEvent[] {
  const messageId = idOfNote(note);
  return [
    { type: EventType.TEXT_MESSAGE_START, messageId, role: "developer" },
    { type: EventType.TEXT_MESSAGE_CONTENT, messageId, delta: note.text },
    { type: EventType.TEXT_MESSAGE_END, messageId },
  ];
}

export function resultEvent(toolCallId: string, content: string): BaseEvent {
  return {
    type: EventType.TOOL_CALL_RESULT,
    messageId: `${toolCallId}-result`,
    toolCallId,
    content,
    role: "tool",
  };
}

/** A backend may echo the messages that it was sent. */
export function forClient(event: BaseEvent): BaseEvent {
  const { messages, input } = event as { messages?: Message[]; input?: { messages?: Message[] } };
  if (event.type === EventType.MESSAGES_SNAPSHOT && messages) {
    const kept = messages.filter((message) => !isBridge(message));
    return { ...event, messages: kept.map((message) => withNoteAs("developer", message)) };
  }
  if (event.type === EventType.RUN_STARTED && input?.messages) {
    const kept = input.messages.filter((message) => !isNote(message) && !isBridge(message));
    return { ...event, input: { ...input, messages: kept } };
  }
  return event;
}

/**
 * Also mends what Stop left, in the same way each time: a provider refuses a call with no result or with half
 * its arguments, and thinking with nothing after it. `resuming`: the last response's calls await the backend.
 */
export function forBackend(messages: readonly Message[], resuming: boolean): Message[] {
  const lastResponse = messages.findLast(({ role }) => role === "assistant");
  const open = new Set(openCalls(messages));
  const mended = messages.flatMap((message, index): Message[] => {
    if (message.role === "reasoning") {
      const next = messages.slice(index).find(({ role }) => role !== "reasoning");
      return next?.role === "assistant" ? [message] : [];
    }
    if (message.role !== "assistant" || !message.toolCalls) return [withNoteAs("user", message)];
    if (resuming && message === lastResponse) return [message];
    const results = message.toolCalls
      .filter((call) => open.has(call))
      .map(({ id }) => ({ id: `${id}-result`, role: "tool" as const, toolCallId: id, content: INTERRUPTED }));
    return [{ ...message, toolCalls: message.toolCalls.map(withJsonArguments) }, ...results];
  });
  // Some providers refuse a user's message straight after a result.
  return mended.flatMap((message, index): Message[] => {
    if (message.role !== "user" || mended[index - 1]?.role !== "tool") return [message];
    return [{ id: `${BRIDGE_ID}${message.id}`, role: "assistant", content: BRIDGE }, message];
  });
}

function withNoteAs(role: "user" | "developer", message: Message): Message {
  return isNote(message) ? ({ ...message, role } as Message) : message;
}

function withJsonArguments(call: ToolCall): ToolCall {
  const text = call.function.arguments;
  if (isJsonObject(text || "{}")) return call;
  return { ...call, function: { ...call.function, arguments: JSON.stringify({ unparsed: text }) } };
}

function isJsonObject(text: string): boolean {
  try {
    return JSON.parse(text)?.constructor === Object;
  } catch {
    return false;
  }
}
