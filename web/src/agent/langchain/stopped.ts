// LangChain's approval goes by a call's name, and no hook can take a call out of its sight. So a call that the
// guard stops goes by another name from the model's response until its result.

import { AIMessage, type BaseMessage, ToolMessage } from "langchain";
import { wasQuestioned } from "../turn/calls.js";

const PREFIX = "not_run:";

interface Named {
  name: string;
}

export const setAside = <Call extends Named>(call: Call): Call => ({ ...call, name: PREFIX + call.name });

export const isSetAside = ({ name }: Named): boolean => name.startsWith(PREFIX);

export const realName = (call: Named): string =>
  isSetAside(call) ? call.name.slice(PREFIX.length) : call.name;

/** The ids of a response's calls that were stopped only to ask which step they are for. */
export function questionedIn(response: BaseMessage): unknown[] {
  return Object(response.response_metadata).chatplanQuestioned ?? [];
}

/** Gives such calls their names back, and gives the responses that it has changed. */
export function restoreCalls(messages: readonly BaseMessage[]): AIMessage[] {
  return messages.flatMap((response, index) => {
    if (!AIMessage.isInstance(response) || !response.tool_calls?.some(isSetAside)) return [];
    const results = messages.slice(index).filter(ToolMessage.isInstance);
    const chatplanQuestioned = results
      .filter(({ text }) => wasQuestioned(text))
      .map((result) => result.tool_call_id);
    response.tool_calls = response.tool_calls.map((call) => ({ ...call, name: realName(call) }));
    response.response_metadata = { ...response.response_metadata, chatplanQuestioned };
    return [response];
  });
}
