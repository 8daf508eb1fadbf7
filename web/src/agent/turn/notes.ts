/**
 * What the model is told between two of its responses, in the user's place. An adapter adds a note to the
 * end of the conversation and keeps it there, so the prompt's cache holds and no history is rewritten.
 */
export interface Note {
  readonly kind: "news" | "reminder" | "continue";
  readonly text: string;
}

/** For a request that would end on the model's own words, which providers refuse. */
export const CONTINUE: Note = { kind: "continue", text: "Continue from where you stopped." };

/** Apps tell a note by this start of its id. */
const PREFIX = "chatplan-";

export function idOfNote({ kind }: Note): string {
  return `${PREFIX}${kind}-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
}

/** The kind of note that has this id, if any has. A stored reminder may have no kind in its id. */
export function kindOfNote(id: string | undefined): Note["kind"] | undefined {
  if (!id?.startsWith(PREFIX)) return undefined;
  const kind = id.slice(PREFIX.length).split("-")[0];
  return kind === "news" || kind === "continue" ? kind : "reminder";
}
