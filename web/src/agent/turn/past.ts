import { kindOfNote } from "./notes.js";

/** What the conversation shows of the time before this stream. It is all that survives a reload. */
export interface Past {
  /** The model's responses in the answer that this stream continues. */
  steps: number;
  /** That answer holds a reminder. */
  reminded: boolean;
  /** The text of every reminder in the conversation. */
  reminders: readonly string[];
  /** An earlier answer was cut short, as Stop leaves it. */
  stopped: boolean;
}

export const NO_PAST: Past = { steps: 0, reminded: false, reminders: [], stopped: false };

/** A message of a conversation in which each response, result and note is one. A note is known by its id. */
export interface Entry {
  id: string | undefined;
  role: "user" | "assistant" | "tool";
  text: string;
  /** It is a response that called a tool. */
  calls: boolean;
}

export interface Standing {
  /** The id of the user's message, if no answer to it has begun. */
  ask: string | undefined;
  past: Past;
  /** Names the last thing that the conversation holds of the agent's side. */
  position: string;
  /** A request would end on the model's own words. */
  endsOnWords: boolean;
}

export function standingOf(entries: readonly Entry[]): Standing {
  const isAsk = ({ id, role }: Entry) => role === "user" && !kindOfNote(id);
  const endsAnswer = (entry?: Entry) => entry?.role === "assistant" && !entry.calls;
  const isReminder = ({ id }: Entry) => kindOfNote(id) === "reminder";
  const asked = entries.findLastIndex(isAsk);
  const answer = entries.slice(asked + 1);
  const earlier = entries.slice(0, asked + 1);
  const steps = answer.filter(({ role }) => role === "assistant").length;
  return {
    ask: steps === 0 ? entries[asked]?.id : undefined,
    past: {
      steps,
      reminded: answer.some(isReminder),
      reminders: earlier.filter(isReminder).map(({ text }) => text),
      stopped: earlier.some((entry, index) => {
        const before = earlier[index - 1];
        return isAsk(entry) && before !== undefined && !isAsk(before) && !endsAnswer(before);
      }),
    },
    position: entries.findLast((entry) => !isAsk(entry))?.id ?? "start",
    endsOnWords: endsAnswer(entries.at(-1)),
  };
}
