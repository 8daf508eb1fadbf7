import { kindOfNote } from "./notes.js";

/** A message of a conversation in which each response, result and note is one. A note is known by its id. */
export interface Entry {
  id: string | undefined;
  role: "user" | "assistant" | "tool";
  /** It is a response that called a tool. */
  calls: boolean;
}

/** Where such a conversation stands. */
export interface Standing {
  /** The id of the user's message, if no answer to it has begun. */
  ask: string | undefined;
  /** Names the last thing that the conversation holds of the agent's side. */
  position: string;
  /** A request would end on the model's own words. */
  endsOnWords: boolean;
}

export function standingOf(entries: readonly Entry[]): Standing {
  const isAsk = ({ id, role }: Entry) => role === "user" && !kindOfNote(id);
  const asked = entries.findLastIndex(isAsk);
  const isAnswered = entries.slice(asked + 1).some(({ role }) => role === "assistant");
  const last = entries.at(-1);
  return {
    ask: isAnswered ? undefined : entries[asked]?.id,
    position: entries.findLast((entry) => !isAsk(entry))?.id ?? "start",
    endsOnWords: last?.role === "assistant" && !last.calls,
  };
}
