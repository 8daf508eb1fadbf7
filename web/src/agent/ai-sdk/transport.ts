import type { ChatTransport, UIMessage, UIMessageChunk } from "ai";
import type { AgentPlan } from "../../model/types.js";
import { CallIds } from "../turn/call-ids.js";
import { isPlanTool } from "../turn/calls.js";
import { checkOptions, type TurnOptions } from "../turn/options.js";
import { Turn } from "../turn/turn.js";
import { Answer } from "./answer.js";
import { withBridges } from "./notes.js";
import { toolOf } from "./parts.js";
import { type Chunks, conclude, interruption, outputsOf, relay } from "./relay.js";
import { Reply } from "./reply.js";
import { recordPageResults, StreamedResults } from "./results.js";
import { standIn } from "./stand-in.js";
import { Transcript } from "./transcript.js";
import { hasSteering } from "./version.js";

type Request<Message extends UIMessage> = Parameters<ChatTransport<Message>["sendMessages"]>[0];

export interface PlanTransportOptions<Message extends UIMessage = UIMessage> extends TurnOptions {
  /** Holds what the agent lays out until the user approves it. A function is asked as each turn begins. */
  review?: boolean | ((request: Request<Message>) => boolean | Promise<boolean>);
  /**
   * Names a turn, where an edit gives the user's message a new id, as assistant-ui does. The same name again
   * rewinds the plan. Default: that message's id.
   */
  turnKey?: (request: Request<Message>) => string;
}

/**
 * Wraps a chat's transport so that the agent keeps that chat's plan: it answers the five tools and asks
 * the model again, rewinds the plan on regenerate and edit, and sets the activity.
 * `plans` is what `createPlans` gives, or anything else with a `get`.
 */
export function planTransport<Message extends UIMessage = UIMessage>(
  inner: ChatTransport<Message>,
  plans: { get(chatId: string): AgentPlan | Promise<AgentPlan> },
  { review, turnKey, ...turnOptions }: PlanTransportOptions<NoInfer<Message>> = {},
): ChatTransport<Message> {
  const options = checkOptions(turnOptions);
  const wrapper: ChatTransport<Message> = {
    async sendMessages(request) {
      const transcript = new Transcript(request);
      const turn = new Turn(await plans.get(request.chatId), options, request.abortSignal);
      return streamOf(turn, send({ inner, request, transcript, turn, review, turnKey }));
    },

    async reconnectToStream(request) {
      const stream = await inner.reconnectToStream(request);
      if (!stream) return null;
      const turn = new Turn(await plans.get(request.chatId), options, request.abortSignal);
      return streamOf(turn, resume(turn, stream));
    },
    resumeStreamIsReplay: inner.resumeStreamIsReplay,
    close: () => inner.close?.(),
  };
  return standIn(wrapper, inner, (copy) => planTransport(copy, plans, { ...options, review, turnKey }));
}

interface Sending<Message extends UIMessage>
  extends Pick<PlanTransportOptions<Message>, "review" | "turnKey"> {
  inner: ChatTransport<Message>;
  request: Request<Message>;
  transcript: Transcript<Message>;
  turn: Turn;
}

async function* send<Message extends UIMessage>(sending: Sending<Message>): Chunks {
  const { inner, request, transcript, turn } = sending;
  const { signal } = turn;
  const steering = await hasSteering();
  if (!signal.aborted) await begin(sending);
  yield* runApproved(sending);
  yield* new Answer({
    turn,
    transcript,
    steering,
    steeringNotes: steering,
    wholeTurn: false,
    request: (again) =>
      inner.sendMessages({
        ...request,
        ...(again && { trigger: "submit-message", messageId: transcript.answer?.id }),
        messages: withBridges(transcript.messages),
        abortSignal: signal,
      }),
  }).play();
  if (!signal.aborted) return;
  await turn.end();
  yield* interruption(steering);
}

/**
 * A plan that cannot be reached does not silence the chat: its calls report the failure. But an answer is not
 * replaced while the plan still holds its work, nor begun without the review that was asked for.
 */
async function begin<Message extends UIMessage>(sending: Sending<Message>): Promise<void> {
  const { request, transcript, turn, turnKey } = sending;
  if (!transcript.ask) return turn.begin({ resume: true }).catch(() => turn.showWorking());
  await recordPageResults(turn, transcript.previousAnswer);
  const review = typeof sending.review === "function" ? await sending.review(request) : sending.review;
  const isNewMessage = !turnKey && request.trigger === "submit-message" && request.messageId === undefined;
  await turn.begin({ key: turnKey?.(request) ?? transcript.ask.id, review }).catch((error) => {
    if (review || !isNewMessage) throw error;
    turn.showWorking();
  });
}

/** The route has only the definitions of the plan's tools, so it cannot run a call that the user approved. */
async function* runApproved<Message extends UIMessage>({ transcript, turn }: Sending<Message>): Chunks {
  const approved = transcript.decided.filter((call) => isPlanTool(toolOf(call)) && call.approval?.approved);
  const calls = approved.map((call) => ({ id: call.toolCallId, tool: toolOf(call), input: call.input }));
  for (const output of await outputsOf(turn, calls)) {
    transcript.record(output);
    yield output;
  }
}

/** Answers the calls of a resumed stream. It cannot ask the model again: a resume brings no messages. */
async function* resume(turn: Turn, stream: ReadableStream<UIMessageChunk>): Chunks {
  // The turn may be that of another tab, which beginning one here would end.
  turn.showWorking();
  const steering = await hasSteering();
  const reply = new Reply(new CallIds(), steering);
  yield* relay(turn, reply, new StreamedResults(turn), stream);
  if (!turn.signal.aborted) yield* await conclude(turn, reply, { steering });
}

/** Chunks are pulled, not pushed, because a stream that fails drops what it has queued. */
function streamOf(turn: Turn, chunks: Chunks): ReadableStream<UIMessageChunk> {
  let cancelled = false;
  return new ReadableStream(
    {
      async pull(controller) {
        try {
          const next = await chunks.next();
          if (cancelled) return;
          if (next.done) controller.close();
          else controller.enqueue(next.value);
        } catch (error) {
          await turn.end();
          throw error;
        }
      },
      cancel() {
        cancelled = true;
        turn.stop();
      },
    },
    { highWaterMark: 0 },
  );
}
