// What happened in a conversation. play.ts records it, and the checks read it.

import type { Item, Snapshot } from "chatplan";
import type { Conversation, Job } from "./conversations.js";

export interface Call {
  name: string;
  /** As the model sent them. */
  args: string;
  result: string;
  /** The guard let this work run. */
  ran: boolean;
  /** The engine refused this plan call for the model's own mistake. */
  mistake: boolean;
}

/** One response of the model's. */
export interface Response {
  /** The index of the user's message that it answers. */
  turn: number;
  /** The news and reminders that came with the request. */
  notes: string[];
  text: string;
  calls: Call[];
  /** It ran out of tokens. */
  cutOff: boolean;
  /** The plan as the response came, and once its calls had run. */
  before: Snapshot;
  after: Snapshot;
}

export interface Transcript {
  conversation: Conversation;
  responses: Response[];
  /** The item of each job that the user put in the plan. The steps that the model lays out have its own words. */
  ids: Map<Job, string>;
  /** The plan at the end. */
  plan: Snapshot;
}

export function itemsOf({ groups, todos }: Snapshot): Item[] {
  return [...groups.flatMap((group) => group.todos), ...todos];
}

export function isPlanCall({ name }: Call): boolean {
  return name.startsWith("todo_");
}

/** The conversation, for a person to read. */
export function printed({ conversation, responses }: Transcript): string {
  const lines = responses.flatMap(({ turn, notes, text, calls, cutOff }, index) => [
    ...(responses[index - 1]?.turn === turn ? [] : [`user: ${conversation.asks[turn]?.text}`]),
    ...notes.map((note) => `note: ${note}`),
    `model: ${text}${cutOff ? " (cut off by EVAL_TOKENS)" : ""}`,
    ...calls.map(({ name, args, result }) => `  ${name} ${args} => ${result.replaceAll("\n", "\n    ")}`),
  ]);
  return lines.join("\n");
}
