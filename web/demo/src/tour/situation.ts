// The tour gets what a model gets: the conversation, with the text of each result.

import type { LanguageModel } from "ai";
import type { Reason } from "../chat/conversations.js";

export type Model = Extract<LanguageModel, { specificationVersion: "v4" }>;
type Prompt = Parameters<Model["doStream"]>[0]["prompt"];

export interface Call {
  readonly tool: string;
  readonly input: { readonly [name: string]: unknown };
}

export interface Exchange extends Call {
  readonly result: string;
  /** The call did not reach its tool. */
  readonly failed: boolean;
}

/** One response's calls, and what the plan said after them of the user's edits. */
export interface Round {
  readonly exchanges: readonly Exchange[];
  readonly notes: string[];
}

export interface Situation {
  /** The user's last message. */
  readonly ask: string;
  /** What the user did in the panel, if that worded the message. A model would tell from the words. */
  readonly reason?: Reason;
  /** The calls before that message. */
  readonly before: readonly Exchange[];
  /** What has happened since. The first round has no calls, only the news that came with the message. */
  readonly rounds: readonly Round[];
}

export function situationIn(prompt: Prompt, ask: string, reason?: Reason): Situation {
  const start = prompt.findLastIndex((message) => message.role === "user" && textsOf(message)[0] === ask);
  const before = roundsIn(prompt.slice(0, start)).flatMap(({ exchanges }) => exchanges);
  const rounds = roundsIn(prompt.slice(start));
  rounds[0]?.notes.shift();
  return { ask, reason, before, rounds };
}

/** Everything that a round told the agent, line by line. */
export function linesOf({ exchanges, notes }: Round): string[] {
  return [...exchanges.map(({ result }) => result), ...notes].flatMap((text) => text.split("\n"));
}

/** The titles of the groups in a `todo_write`. */
export function groupsStated({ input }: Call): string[] {
  return Array.isArray(input.groups) ? input.groups.map((group) => String(group?.title)) : [];
}

function roundsIn(messages: Prompt): Round[] {
  const inputs = new Map<string, unknown>();
  const rounds: Round[] = [{ exchanges: [], notes: [] }];
  for (const message of messages) {
    if (message.role === "user") {
      rounds.at(-1)?.notes.push(...textsOf(message));
    } else if (message.role === "assistant") {
      for (const part of message.content)
        if (part.type === "tool-call") inputs.set(part.toolCallId, part.input);
    } else if (message.role === "tool") {
      const results = message.content.filter((part) => part.type === "tool-result");
      const exchanges = results.map(({ toolName, toolCallId, output }) => ({
        tool: toolName,
        input: Object(inputs.get(toolCallId)),
        result: "value" in output ? String(output.value) : "",
        failed: output.type !== "text",
      }));
      rounds.push({ exchanges, notes: [] });
    }
  }
  return rounds;
}

function textsOf({ content }: Extract<Prompt[number], { role: "user" }>): string[] {
  return content.flatMap((part) => (part.type === "text" ? [part.text] : []));
}
