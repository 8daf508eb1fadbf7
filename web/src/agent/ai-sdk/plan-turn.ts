import {
  createUIMessageStream,
  type InferUIMessageChunk,
  type ToolSet,
  type UIMessage,
  type UIMessageChunk,
} from "ai";
import type { AgentPlan } from "../../model/types.js";
import { converterOf } from "./convert.js";
import { chunksOf } from "./reply.js";
import { checkPlan, checkStreamOptions, type PlanStreamOptions } from "./stream-options.js";
import { requestsOf, takesTools } from "./stream-request.js";
import { type Ask, HIDDEN_ERROR, type PlanTurnOptions, turnStream, unattended } from "./turn-stream.js";

/**
 * A whole turn on a server, as one stream of UI chunks. It stands where `streamText` stood and takes its options,
 * with `messages` as the page has them. It adds the instructions and the five tools, and guards the app's tools.
 */
export function planTurn<Message extends UIMessage = UIMessage, Tools extends ToolSet = ToolSet>(
  plan: AgentPlan,
  options: PlanStreamOptions<Message, Tools>,
): ReadableStream<InferUIMessageChunk<Message>>;
/**
 * The same, for an app that builds the request itself. `ask` calls `streamText` with the settings, the
 * instructions, and `planTools(plan)` among its tools. It is called once, and again if there is a reminder to give.
 */
export function planTurn<Message extends UIMessage = UIMessage>(
  plan: AgentPlan,
  options: PlanTurnOptions<Message>,
  ask: Ask,
): ReadableStream<InferUIMessageChunk<Message>>;
export function planTurn(
  plan: AgentPlan,
  options: PlanStreamOptions | PlanTurnOptions,
  ask?: Ask,
): ReadableStream<UIMessageChunk> {
  checkPlan(plan);
  return ask
    ? turnStream(plan, options as PlanTurnOptions, ask)
    : streamTurn(plan, options as PlanStreamOptions);
}

function streamTurn(plan: AgentPlan, options: PlanStreamOptions): ReadableStream<UIMessageChunk> {
  checkStreamOptions(options);
  const {
    messages,
    abortSignal,
    review,
    maxSteps,
    check,
    reconcile,
    convert,
    prune,
    ui = {},
    ...request
  } = options;
  const { onEnd, onFinish = onEnd, generateMessageId, ...uiOfRequest } = ui;
  const { tools, onError = ({ error }) => console.error(error) } = request;
  const turnOptions: PlanTurnOptions = {
    messages,
    abortSignal,
    review,
    maxSteps,
    check,
    // A model with no tools could do nothing about a reminder.
    reconcile: takesTools(request) ? reconcile : false,
    convert: converterOf(tools, convert, prune),
    onError(error) {
      void onError({ error });
      return ui.onError?.(error) ?? HIDDEN_ERROR;
    },
  };
  const answer = turnStream(plan, turnOptions, requestsOf(plan, request, uiOfRequest));
  if (!onFinish && !generateMessageId) return answer;

  // These two are about the whole answer, which may take several requests and has the notes between them.
  const stored = createUIMessageStream({
    originalMessages: messages,
    generateId: generateMessageId,
    onFinish,
    execute: ({ writer }) => writer.merge(answer),
  });
  return unattended(chunksOf(stored));
}
