import type { TurnRun } from "../../model/turn.js";
import type { AgentPlan } from "../../model/types.js";
import type { ToolCall } from "./calls.js";
import type { Note } from "./notes.js";
import { checkOptions, type TurnOptions } from "./options.js";
import { Turn } from "./turn.js";

/** The app's tools by name. Each gets the arguments as they were passed, and gives the text of its result. */
export type Work = Record<string, (args: unknown) => string | Promise<string>>;

export interface RunTurnOptions extends TurnOptions {
  /** The id of the user's message. The same id again rewinds the plan, for regenerate and edit. */
  key: string;
  /** Holds what the agent lays out in this turn until the user approves it. */
  review?: boolean;
  /** Stop. */
  signal?: AbortSignal;
  /** The app's tools. A hold stops all but those that `unguarded` names. */
  tools?: Work;
  unguarded?: readonly string[];
  /** To sort the tools the other way round: a hold then stops these, and none of `tools`. */
  guarded?: Work;
}

/** What one request to the model needs. */
export interface Step {
  /** Add each to the conversation as a user's message before the request, and keep it there. */
  notes: string[];
  /** Aborted by Stop, and when a newer turn, a rewind or a delete has ended this one. */
  signal: AbortSignal;
  /** Runs a whole response's calls, and gives their results in the same order. The model is then asked again. */
  run(calls: readonly ToolCall[]): Promise<string[]>;
}

/**
 * A whole turn around an app's own client. `ask` makes one request, passes the response's calls to `run`,
 * adds all of it to the conversation, and gives the response's text.
 */
export async function runTurn(
  plan: AgentPlan,
  options: RunTurnOptions,
  ask: (step: Step) => Promise<string>,
): Promise<void> {
  const turn = new Turn(plan, checkOptions(options), options.signal);
  const { signal } = turn;
  try {
    await turn.begin({ key: options.key, review: options.review });
    let reminders: Note[] = [];
    for (;;) {
      const notes = [...reminders, ...(await turn.notes())].map((note) => note.text);
      // Notes count as told, so the app gets them even when Stop has come.
      if (signal.aborted && notes.length === 0) return;
      let called = false;
      const run: Step["run"] = async (calls) => {
        if (calls.length === 0) return [];
        const more = called;
        called = true;
        return runCalls(turn, calls, options, more);
      };
      const text = await ask({ notes, signal, run });
      turn.count(1);
      reminders = called ? [] : await turn.finish(text);
      if (called ? turn.stepsLeft <= 0 : reminders.length === 0) return;
    }
  } finally {
    await turn.end();
  }
}

async function runCalls(
  turn: Turn,
  calls: readonly ToolCall[],
  { tools = {}, guarded, unguarded = guarded ? Object.keys(tools) : [] }: RunTurnOptions,
  more: boolean,
): Promise<string[]> {
  const known = new Map(Object.entries({ ...tools, ...guarded }));
  const isUnguarded = (name: string) => unguarded.includes(name) && !Object.hasOwn(guarded ?? {}, name);
  const answers = await turn.apply(
    calls.map(({ name, args }) => ({ name, args, unguarded: isUnguarded(name) })),
    { more },
  );
  const outcomes = await Promise.all(
    calls.map(({ name, args }, index) => {
      return answers[index]?.run
        ? outcomeOf(known.get(name), name, args)
        : { text: `${answers[index]?.text}` };
    }),
  );
  return outcomes.map(({ text, run }: Outcome) => {
    // A tool that Stop has cut short has neither failed nor worked.
    if (run && !(run.failed && turn.signal.aborted)) turn.ran(run);
    return text;
  });
}

/** `run` is absent if no tool ran. */
interface Outcome {
  text: string;
  run?: TurnRun;
}

async function outcomeOf(work: Work[string] | undefined, tool: string, args: unknown): Promise<Outcome> {
  if (!work)
    return { text: `There is no tool named ${JSON.stringify(tool)}. Use one of those that you were given.` };
  try {
    return { text: await work(args), run: { tool } };
  } catch (error) {
    return { text: String(error), run: { tool, failed: true } };
  }
}
