// A whole turn on a server, around requests that a callback makes.

import { convertToModelMessages, type ModelMessage, type UIMessage, type UIMessageChunk } from "ai";
import type { AgentPlan } from "../../model/types.js";
import { checkOptions, type TurnOptions } from "../turn/options.js";
import { Turn } from "../turn/turn.js";
import { Answer } from "./answer.js";
import { repairPlanCall } from "./plan-tools.js";
import { type Convert, type PrepareStep, Prompt } from "./prompt.js";
import type { Chunks } from "./relay.js";
import { recordPageResults } from "./results.js";
import { Transcript } from "./transcript.js";
import { hasSteering } from "./version.js";

export const HIDDEN_ERROR = "An error occurred.";

export interface PlanTurnOptions<Message extends UIMessage = UIMessage> extends TurnOptions {
  /** The whole conversation. A last message of the user's begins a turn, and one of the assistant's goes on. */
  messages: Message[];
  /** Stop. The turn goes on when its reader goes away. */
  abortSignal?: AbortSignal;
  /** Holds what the agent lays out in this turn until the user approves it. */
  review?: boolean;
  /** In place of `convertToModelMessages`, to give it options or to prune. */
  convert?: Convert<Message>;
  /** Gives the text that the page is shown when the plan or the callback fails. By default it says no more. */
  onError?: (error: unknown) => string;
}

/** Spread these into `streamText`. */
export interface TurnSettings {
  messages: ModelMessage[];
  abortSignal: AbortSignal;
  /** What is left of `maxSteps`. */
  stopWhen: (loop: { steps: readonly unknown[] }) => boolean;
  /** Adds the user's edits before each later step. Pass on all that it gives. */
  prepareStep: PrepareStep;
  /** It is `repairToolCall` under the name that every version knows. */
  experimental_repairToolCall: typeof repairPlanCall;
}

/** What `streamText` gives, or its stream of UI chunks. */
type Streamed = ReadableStream<UIMessageChunk> | { toUIMessageStream(): ReadableStream<UIMessageChunk> };

/** Makes one request. It is called once, and again if there is a reminder to give. */
export type Ask = (turn: TurnSettings) => Streamed | PromiseLike<Streamed>;

export function turnStream<Message extends UIMessage>(
  plan: AgentPlan,
  options: PlanTurnOptions<Message>,
  ask: Ask,
): ReadableStream<UIMessageChunk> {
  const { messages, abortSignal, onError = hideError } = options;
  const transcript = new Transcript({ messages, trigger: "submit-message" });
  const turn = new Turn(plan, checkOptions(options), abortSignal);
  async function* chunks(): Chunks {
    try {
      yield* play(turn, transcript, options, ask);
    } catch (error) {
      await turn.end();
      if (!turn.signal.aborted) return yield { type: "error", errorText: onError(error) };
    }
    await turn.end();
    if (turn.signal.aborted) yield { type: "abort" };
  }
  return unattended(chunks());
}

async function* play<Message extends UIMessage>(
  turn: Turn,
  transcript: Transcript<Message>,
  { review, convert = convertToModelMessages }: PlanTurnOptions<Message>,
  ask: Ask,
): Chunks {
  if (transcript.ask) await recordPageResults(turn, transcript.previousAnswer);
  await turn.begin(transcript.ask ? { key: transcript.ask.id, review } : { resume: true });
  const prompt = new Prompt(turn, transcript, convert);
  async function request() {
    const streamed = await ask({
      ...(await prompt.next()),
      abortSignal: turn.signal,
      stopWhen: ({ steps }) => steps.length >= turn.stepsLeft,
      experimental_repairToolCall: repairPlanCall,
    });
    return prompt.keepNotesIn("toUIMessageStream" in streamed ? streamed.toUIMessageStream() : streamed);
  }
  const steering = await hasSteering();
  yield* new Answer({ turn, transcript, steering, steeringNotes: false, wholeTurn: true, request }).play();
}

/** As the SDK does: a server's errors are for its log, not for the page. */
function hideError(error: unknown): string {
  console.error(error);
  return HIDDEN_ERROR;
}

/** Runs to its end whether or not anybody reads, so that a reload does not leave a turn half done. */
export function unattended(chunks: Chunks): ReadableStream<UIMessageChunk> {
  let cancelled = false;
  async function pump(controller: ReadableStreamDefaultController<UIMessageChunk>) {
    for await (const chunk of chunks) if (!cancelled) controller.enqueue(chunk);
    if (!cancelled) controller.close();
  }
  return new ReadableStream({
    start(controller) {
      pump(controller).catch((error) => (cancelled ? console.error(error) : controller.error(error)));
    },
    cancel() {
      cancelled = true;
    },
  });
}
