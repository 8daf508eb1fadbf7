import type { ChatTransport, UIMessage, UIMessageChunk } from "ai";
import type { AgentPlan } from "../../model/types.js";
import { CallIds } from "../turn/call-ids.js";
import { isPlanTool } from "../turn/calls.js";
import { checkOptions, type TurnOptions } from "../turn/options.js";
import type { Run } from "../turn/run.js";
import { Turn } from "../turn/turn.js";
import { Answer } from "./answer.js";
import { toolOf } from "./parts.js";
import { type Chunks, conclude, interruption, outputOf, relay } from "./relay.js";
import { Reply } from "./reply.js";
import { standIn } from "./stand-in.js";
import { Transcript } from "./transcript.js";
import { hasSteering } from "./version.js";

type Request<Message extends UIMessage> = Parameters<ChatTransport<Message>["sendMessages"]>[0];

export interface PlanTransportOptions<Message extends UIMessage = UIMessage> extends TurnOptions {
  /** Default `true`. `"turn"` is recommended. */
  reconcile?: TurnOptions["reconcile"];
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
  { maxSteps, reconcile = true, ...beginning }: PlanTransportOptions<NoInfer<Message>> = {},
): ChatTransport<Message> {
  const options = checkOptions({ maxSteps, reconcile });
  const wrapper: ChatTransport<Message> = {
    async sendMessages(request) {
      const transcript = new Transcript(request);
      const turn = new Turn(await plans.get(request.chatId), options, request.abortSignal, transcript.past);
      return streamOf(turn.run, send({ inner, request, transcript, turn, ...beginning }));
    },

    async reconnectToStream(request) {
      const stream = await inner.reconnectToStream(request);
      if (!stream) return null;
      const turn = new Turn(await plans.get(request.chatId), options, request.abortSignal);
      return streamOf(turn.run, resume(turn, stream));
    },
    resumeStreamIsReplay: inner.resumeStreamIsReplay,
    close: () => inner.close?.(),
  };
  return standIn(wrapper, inner, (copy) => planTransport(copy, plans, { ...options, ...beginning }));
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
  const { signal } = turn.run;
  const steering = await hasSteering();
  if (!signal.aborted) await begin(sending);
  yield* runApproved(sending);
  yield* new Answer({
    turn,
    transcript,
    steering,
    steeringNotes: steering,
    wholeTurn: false,
    request: (messages, again) =>
      inner.sendMessages({
        ...request,
        ...(again && { trigger: "submit-message", messageId: transcript.answer?.id }),
        messages,
        abortSignal: signal,
      }),
  }).play();
  if (signal.aborted) yield* interruption(steering);
}

async function begin<Message extends UIMessage>(sending: Sending<Message>): Promise<void> {
  const { request, transcript, turn, review, turnKey } = sending;
  if (!transcript.ask) return;
  await turn.begin(turnKey?.(request) ?? transcript.ask.id, {
    review: typeof review === "function" ? await review(request) : review,
    fresh: !turnKey && request.trigger === "submit-message" && request.messageId === undefined,
  });
}

/** The route has only the definitions of the plan's tools, so it cannot run a call that the user approved. */
async function* runApproved<Message extends UIMessage>({ transcript, turn }: Sending<Message>): Chunks {
  for (const call of transcript.decided) {
    const tool = toolOf(call);
    if (!isPlanTool(tool) || !call.approval?.approved || turn.run.signal.aborted) continue;
    const output = await outputOf(turn.plan, { id: call.toolCallId, tool, input: call.input });
    transcript.record(output);
    yield output;
  }
}

/** Answers the calls of a resumed stream. It cannot ask the model again: a resume brings no messages. */
async function* resume(turn: Turn, stream: ReadableStream<UIMessageChunk>): Chunks {
  const steering = await hasSteering();
  const reply = new Reply(new CallIds(), steering);
  yield* relay(turn, reply, stream);
  if (!turn.run.signal.aborted) yield* await conclude(turn, reply, { steering });
}

/** Chunks are pulled, not pushed, because a stream that fails drops what it has queued. */
function streamOf(run: Run, chunks: Chunks): ReadableStream<UIMessageChunk> {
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
          await run.end("idle");
          throw error;
        }
      },
      cancel() {
        cancelled = true;
        run.abandon();
      },
    },
    { highWaterMark: 0 },
  );
}
