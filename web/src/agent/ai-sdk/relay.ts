import type { UIMessageChunk } from "ai";
import { isPlanTool } from "../turn/calls.js";
import type { Turn } from "../turn/turn.js";
import { DATA } from "./notes.js";
import type { Call, Reply } from "./reply.js";
import type { StreamedResults } from "./results.js";
import { StepCalls, takeStop } from "./step-calls.js";

export type Chunks = AsyncGenerator<UIMessageChunk, void>;

/**
 * Passes a reply on, then answers the plan's calls. They wait so that a step that is cut off does nothing.
 * Requests for approval wait too, so that the user is not asked about a call that the plan stops.
 */
export async function* relay(
  turn: Turn,
  reply: Reply,
  results: StreamedResults,
  stream: ReadableStream<UIMessageChunk>,
): Chunks {
  const approvals: Extract<UIMessageChunk, { type: "tool-approval-request" }>[] = [];
  for await (const chunk of reply.read(stream, turn.signal)) {
    if (chunk.type === "reset-step") approvals.length = 0;
    if (chunk.type === "tool-approval-response") yield* approvals.splice(0);
    if (chunk.type === "tool-approval-request" && !chunk.isAutomatic) approvals.push(chunk);
    else yield chunk.type === "tool-output-error" ? withOwnReason(turn, reply, chunk) : chunk;
    yield* results.read(chunk, reply);
  }
  if (reply.standing === "cut" || turn.signal.aborted) return results.record();

  const open = reply.calls.filter(
    ({ tool, state }) => isPlanTool(tool) && (state === "open" || state === "invalid"),
  );
  for (const call of open) call.state = "relayed";
  yield* await outputsOf(turn, open);
  results.record();
  yield* results.leaveToPage(reply);
  for (const approval of approvals) {
    const call = reply.calls.find(({ id }) => id === approval.toolCallId);
    const errorText = await StepCalls.stopBeforeApproval(turn, reply.providersId(approval.toolCallId));
    if (call && errorText) call.state = "relayed";
    yield call && errorText ? { type: "tool-output-error", ...about(call), errorText } : approval;
  }
}

/** An app may hide the text of its tools' errors. That of a stopped call is what the model was told, and must stay. */
function withOwnReason(
  turn: Turn,
  reply: Reply,
  chunk: Extract<UIMessageChunk, { type: "tool-output-error" }>,
) {
  return { ...chunk, errorText: takeStop(turn, reply.providersId(chunk.toolCallId)) ?? chunk.errorText };
}

const about = ({ id, dynamic }: Omit<Call, "state">) => ({ toolCallId: id, ...(dynamic && { dynamic }) });

/** Applies plan calls that the SDK does not run. */
export async function outputsOf(
  turn: Turn,
  calls: readonly Omit<Call, "state">[],
): Promise<UIMessageChunk[]> {
  if (calls.length === 0) return [];
  const answers = await turn.apply(calls.map(({ id, tool, input }) => ({ id, name: tool, args: input })));
  return calls.map((call, index) => {
    const { text = "", stopped } = answers[index] ?? {};
    if (stopped) return { type: "tool-output-error", ...about(call), errorText: text };
    return { type: "tool-output-available", ...about(call), output: text };
  });
}

/** Ends or pauses the turn, unless it is over, and gives the stream's last chunks. */
export async function conclude(
  turn: Turn,
  reply: Reply,
  { steering, wholeTurn = false }: { steering: boolean; wholeTurn?: boolean },
): Promise<UIMessageChunk[]> {
  const { standing, calls } = reply;
  const open = standing === "app" && calls.some(({ state }) => state === "open");
  const waiting = open || standing === "approval";
  // A server may be frozen as soon as it has answered, so nothing there is left to a timer.
  if (!wholeTurn && (standing === "app" || standing === "results")) turn.handOver(waiting);
  else await turn.end({ waiting });
  return reply.dropped ? interruption(steering) : [reply.failure ?? reply.finish];
}

/**
 * The ending after which a chat does not send again by itself. Older versions have no such finish reason, but
 * look only at the last step's calls. So they get a step with none, and a part that makes them store it.
 */
export function interruption(steering: boolean, finish: object = {}): UIMessageChunk[] {
  if (steering) return [{ ...finish, type: "finish", finishReason: "interrupted" }];
  return [
    { type: "start-step" },
    { type: DATA, data: {} },
    { type: "finish-step" },
    { ...finish, type: "finish", finishReason: "other" },
  ];
}
