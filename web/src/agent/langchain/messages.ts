import { AIMessage, type BaseMessage, HumanMessage, ToolMessage } from "langchain";
import { BRIDGE, INTERRUPTED } from "../../generated/tools.js";
import { CallIds } from "../turn/call-ids.js";
import { asObject, isPlanTool, wasQuestioned } from "../turn/calls.js";
import { idOfNote, kindOfNote, type Note } from "../turn/notes.js";
import type { Entry } from "../turn/standing.js";
import { questionedIn } from "./stopped.js";

/**
 * Whether a message is all the plan's: a note to the model, a response of plan calls only, or their result.
 * A call that the plan stopped only to ask which step it is for counts as one of those.
 */
export function isPlanMessage(message: BaseMessage): boolean {
  if (ToolMessage.isInstance(message)) return isPlanTool(message.name ?? "") || wasQuestioned(message.text);
  const calls = callsIn(message);
  const arePlanCalls = calls.every(({ id, name }) => isPlanTool(name) || questionedIn(message).includes(id));
  const onlyCalls = !message.text && calls.length > 0 && arePlanCalls;
  return onlyCalls || kindOfNote(message.id) !== undefined;
}

export function callsIn(message: BaseMessage): NonNullable<AIMessage["tool_calls"]> {
  return (AIMessage.isInstance(message) && message.tool_calls) || [];
}

const ROLES: Record<string, Entry["role"]> = { human: "user", ai: "assistant", tool: "tool" };

export function entriesOf(messages: readonly BaseMessage[]): Entry[] {
  return messages.flatMap((message) => {
    const role = ROLES[message.type];
    return role ? [{ id: message.id, role, calls: callsIn(message).length > 0 }] : [];
  });
}

const isAsk = (message: BaseMessage) => message.type === "human" && !kindOfNote(message.id);

/** The user's last message says which turn answers it, since nothing else that a run's hooks share does. */
export function turnOf(messages: readonly BaseMessage[]): string | undefined {
  return Object(messages.findLast(isAsk)?.response_metadata).chatplanTurn;
}

/** Gives that message as it is to be replaced. The app's own copy may be in another run too. */
export function withTurn(messages: readonly BaseMessage[], chatplanTurn: string | undefined): HumanMessage {
  const { id, name, content = "", additional_kwargs, response_metadata } = messages.findLast(isAsk) ?? {};
  const marked = { ...response_metadata, chatplanTurn };
  return new HumanMessage({ id, name, content, additional_kwargs, response_metadata: marked });
}

export function messageOf(note: Note): HumanMessage {
  return new HumanMessage({ id: idOfNote(note), content: note.text });
}

/** Each provider's word for a response that it did not let the model finish. */
const CUT = new Set([
  "length",
  "content_filter",
  "max_tokens",
  "refusal",
  "model_context_window_exceeded",
  "incomplete",
]);

export function wasCut(response: AIMessage): boolean {
  return endingsOf(response).some((ending) => CUT.has(ending.toLowerCase()));
}

/** LangChain leaves it to each provider what to call the reason for which a response ended. */
function endingsOf({ response_metadata, additional_kwargs }: AIMessage): string[] {
  return Object.entries<unknown>({ ...additional_kwargs, ...response_metadata }).flatMap(([key, value]) =>
    /reason$|^status$/i.test(key) && typeof value === "string" ? [value] : [],
  );
}

/**
 * Gives plan calls their arguments as the model sent them. LangChain sets aside a call whose JSON is bad, which
 * ends the run, and when it streams it completes JSON that was cut off, so that half a write would drop steps.
 * It throws if the stream broke off in a call, which LangChain takes for the response's end.
 */
export function keepRawArguments(response: AIMessage): void {
  const invalid = response.invalid_tool_calls ?? [];
  const chunks: { id?: string; args?: string }[] = Object(response).tool_call_chunks ?? [];
  if (endingsOf(response).length === 0 && chunks.some(({ args }) => args && !isJson(args))) {
    throw new Error("The model's stream broke off in the middle of a call.");
  }
  const valid = callsIn(response).map((call) => {
    const raw = isPlanTool(call.name) && chunks.find(({ id }) => id === call.id)?.args;
    return raw && !isJson(raw) ? { ...call, args: asObject(raw) } : call;
  });
  const mended = invalid.flatMap(({ id, name = "", args }) => {
    return isPlanTool(name) ? [{ type: "tool_call" as const, id, name, args: asObject(args) }] : [];
  });
  response.tool_calls = [...valid, ...mended];
  response.invalid_tool_calls = invalid.filter(({ name = "" }) => !isPlanTool(name));
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Makes a conversation one that any provider takes, in the same way each time: every call has a result, no
 * response ends in thinking, no user's message comes straight after a result, and the calls of earlier turns
 * have ids that suit another provider.
 */
export function mend(messages: readonly BaseMessage[]): BaseMessage[] {
  const ids = new CallIds();
  const asked = messages.findLastIndex(isAsk);
  const mended = messages.flatMap((message, index) => {
    if (ToolMessage.isInstance(message)) return [];
    if (!AIMessage.isInstance(message)) return [message];
    if (callsIn(message).length === 0) return withoutLastThinking(message);

    const end = messages.findIndex((later, at) => at > index && AIMessage.isInstance(later));
    const results = messages.slice(index, end < 0 ? undefined : end).filter(ToolMessage.isInstance);
    const answered = callsIn(message).map((call) => {
      const id = index < asked ? ids.acceptable(call.id ?? "") : (call.id ?? "");
      const result = results.find(({ tool_call_id }) => tool_call_id === call.id);
      if (result && id === call.id) return { call, result };
      const { content = INTERRUPTED, status } = result ?? {};
      return {
        call: { ...call, id },
        result: new ToolMessage({ content, status, name: call.name, tool_call_id: id }),
      };
    });
    const calls = answered.map(({ call }) => call);
    const renamed = calls.some(({ id }, at) => id !== callsIn(message)[at]?.id);
    // A provider's own blocks and fields would still hold the old ids.
    const response = renamed ? new AIMessage({ content: message.text, tool_calls: calls }) : message;
    return [response, ...answered.map(({ result }) => result)];
  });
  return mended.flatMap((message, index) => {
    const followsResult = message.type === "human" && mended[index - 1]?.type === "tool";
    return followsResult ? [new AIMessage(BRIDGE), message] : [message];
  });
}

function withoutLastThinking(message: AIMessage): AIMessage[] {
  const { content } = message;
  if (typeof content === "string") return [message];
  const end = content.findLastIndex(({ type }) => !/thinking$|^reasoning$/.test(type)) + 1;
  if (end === content.length) return [message];
  return end === 0 ? [] : [new AIMessage({ ...message, content: content.slice(0, end) })];
}
