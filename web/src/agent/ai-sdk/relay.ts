import type { UIMessageChunk } from "ai";
import type { AgentPlan } from "../../model/types.js";
import { isPlanTool, runCall } from "../turn/calls.js";
import type { Turn } from "../turn/turn.js";
import { DATA } from "./notes.js";
import type { Call, Reply } from "./reply.js";

export type Chunks = AsyncGenerator<UIMessageChunk, void>;

/** Passes a reply on, then answers the plan's calls. They wait so that a step that is cut off does nothing. */
export async function* relay(
  { plan, run }: Turn,
  reply: Reply,
  stream: ReadableStream<UIMessageChunk>,
): Chunks {
  yield* reply.read(stream, run.signal);
  if (reply.standing === "cut") return;
  for (const call of reply.calls) {
    if (run.signal.aborted) return;
    if (!isPlanTool(call.tool) || (call.state !== "open" && call.state !== "invalid")) continue;
    call.state = "relayed";
    yield await outputOf(plan, call);
  }
}

export async function outputOf(plan: AgentPlan, call: Omit<Call, "state">): Promise<UIMessageChunk> {
  const about = { toolCallId: call.id, ...(call.dynamic && { dynamic: true }) };
  try {
    const { text } = await runCall(plan, call.tool, call.input, call.id);
    return { type: "tool-output-available", ...about, output: text };
  } catch (error) {
    return { type: "tool-output-error", ...about, errorText: String(error) };
  }
}

/** Sets the activity, unless the turn has, and gives the stream's last chunks. */
export async function conclude(
  { run }: Turn,
  reply: Reply,
  { steering, wholeTurn = false }: { steering: boolean; wholeTurn?: boolean },
): Promise<UIMessageChunk[]> {
  const { standing, calls } = reply;
  const open = standing === "app" && calls.some(({ state }) => state === "open");
  const activity = open || standing === "approval" ? "waiting" : "idle";
  // A server may be frozen as soon as it has answered, so nothing there is left to a timer.
  if (!wholeTurn && (standing === "app" || standing === "results")) run.handOver(activity);
  else await run.end(activity);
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
