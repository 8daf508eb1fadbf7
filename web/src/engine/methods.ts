// A plan's methods, as commands. The page, chatplan/remote and chatplan/server differ only in how they carry
// one. Every method captures its arguments and hands its command over before it returns.

import { MAX_CALL } from "../generated/limits.js";
import { isActivity } from "../model/activity.js";
import { checkAgentName } from "../model/chat-id.js";
import { ChatplanError } from "../model/error.js";
import type { TurnCommand, TurnReply } from "../model/turn.js";
import type {
  Activity,
  AgentPlan,
  Brief,
  NamedAgentPlan,
  Result,
  Steering,
  UserEdits,
} from "../model/types.js";
import { captureArguments } from "./arguments.js";
import type { AgentIntent, Intent, Outcome } from "./protocol.js";

const TURN_KINDS = { begin: "turnBegin", notes: "turnNotes", apply: "turnApply", end: "turnEnd" } as const;

type TurnIntent = Extract<AgentIntent, { kind: (typeof TURN_KINDS)[TurnCommand] }>;

/** Takes an agent's commands to the engine, in the order given. */
export interface Carrier {
  readonly chatId: string;
  run(intent: Exclude<AgentIntent, { kind: "brief" } | TurnIntent>): Promise<Result>;
  /** `turn` is the one that the intent names. */
  turn(intent: TurnIntent, turn?: string): Promise<TurnReply>;
  brief(intent: Extract<AgentIntent, { kind: "brief" }>): Promise<Brief>;
  /** `agent` is absent for the lead. */
  setActivity(activity: Activity, agent?: string): void;
}

type Run = (intent: Intent) => Promise<Result>;

/** The methods of the lead, or of the agent with that name. */
export function agentMethods(carrier: Carrier, agent?: string): AgentPlan {
  const { run } = carrier;
  return {
    chatId: carrier.chatId,
    call: (tool, args, options) => run({ ...toolCall(tool, args, options?.callId), agent }),
    turn: (command, request) =>
      carrier.turn({ kind: TURN_KINDS[command], agent, ...captureArguments(request) }, request.turn),
    brief: (options) =>
      carrier.brief({ kind: "brief", agent, ...(options?.turn && captureArguments({ turn: true })) }),
    beginTurn: (key, options) =>
      run({ kind: options?.review ? "beginReview" : "beginTurn", agent, ...captureArguments({ key }) }),
    checkpoint: (key) => run({ kind: "checkpoint", agent, ...captureArguments({ key }) }),
    rewind: (key) => run({ kind: "rewind", agent, ...captureArguments({ key }) }),
    news: (options) => run({ kind: "news", agent, callId: textOf(options?.callId) }),
    mayWork: () => run({ kind: "mayWork", agent }),
    attach: (link, options) =>
      run({
        kind: "attach",
        agent,
        ...captureArguments({ title: link?.title, url: link?.url, to: options?.to }),
      }),
    setActivity(activity) {
      if (!isActivity(activity)) throw new RangeError('An activity is "working", "waiting" or "idle".');
      carrier.setActivity(activity, agent);
    },
    agent(name): NamedAgentPlan {
      checkAgentName(name);
      return { ...agentMethods(carrier, name), name, release: () => run({ kind: "release", agent: name }) };
    },
  };
}

/** A refusal of a turn's command is a program's mistake, and no caller may take it for leave to go on. */
export function turnReplyOf({ result, output = "" }: Pick<Outcome, "result" | "output">): TurnReply {
  if (!result.ok) throw new ChatplanError(result.error.code, result.text);
  return JSON.parse(output);
}

export const userMethods = (run: Run): UserEdits => ({
  add: (item) => run({ kind: "add", ...captureArguments(item) }),
  update: (id, change) => run({ kind: "update", ...captureArguments({ ...change, id }) }),
  move: (id, to) => run({ kind: "move", ...captureArguments({ ...to, id }) }),
  remove: (id) => run({ kind: "remove", ...captureArguments({ id }) }),
  restore: (id) => run({ kind: "restore", ...captureArguments({ id }) }),
  clearFinished: () => run({ kind: "clearFinished" }),
  paste: (text) => run({ kind: "paste", ...captureArguments({ text }) }),
  undoPaste: (ids) => run({ kind: "undoPaste", ...captureArguments({ ids }) }),
});

export const steerMethods = (run: Run): Steering => ({
  rename: (id, title) => run({ kind: "steerRename", ...captureArguments({ id, title }) }),
  insert: (step) => run({ kind: "steerInsert", ...captureArguments(step) }),
  move: (id, to) => run({ kind: "steerMove", ...captureArguments({ ...to, id }) }),
  comment: (id, text) => run({ kind: "steerComment", ...captureArguments({ id, text }) }),
  sendBack: (id, text) => run({ kind: "steerSendBack", ...captureArguments({ id, text }) }),
  hold: (id) => run({ kind: "steerHold", ...captureArguments({ id }) }),
  approve: (id) => run({ kind: "steerApprove", ...captureArguments({ id }) }),
});

const textOf = (id: unknown) => (typeof id === "string" || typeof id === "number" ? String(id) : undefined);

/** The name and the id come from a model too, so they may be anything. */
function toolCall(name: unknown, args: unknown, id: unknown): Extract<Intent, { kind: "call" }> {
  const tool = typeof name === "string" ? name : "";
  const callId = textOf(id);
  if (tool.length + (callId?.length ?? 0) > MAX_CALL)
    return { kind: "call", tool: "todo_list", fault: "size" };
  return { kind: "call", tool, callId, ...captureArguments(args) };
}
