import { agentMethods } from "../engine/methods.js";
import type { AgentIntent, Arguments } from "../engine/protocol.js";
import { MAX_CALL, MAX_DEPTH } from "../generated/limits.js";
import { longestLease } from "../model/activity.js";
import { checkChatId } from "../model/chat-id.js";
import { ChatplanError } from "../model/error.js";
import type { TurnReply } from "../model/turn.js";
import type { Activity, AgentPlan, Brief, Refusal, Result, UserEdits } from "../model/types.js";
import { Queue } from "../timing/queue.js";
import { endLeases, leaseActivity } from "./activity.js";
import { type Post, type Server, send, sendOnce } from "./request.js";

export interface RemoteOptions {
  /** The server's address, such as `https://plans.example.com`. */
  url: string | URL;
  chatId: string;
  /** It needs the role `agent`. A function is asked before every request. */
  token: string | ((chatId: string) => string | Promise<string>);
  /** In place of the global one, such as a Worker's service binding. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** How long one attempt may take: 10 seconds unless given. */
  timeoutMs?: number;
}

export interface RemotePlan extends AgentPlan {
  /** The way to make room in a full plan. The token needs the role `user`. */
  readonly user: Pick<UserEdits, "clearFinished">;
  /** Deletes the chat's plan, on the server and on each device. The token needs the roles `agent` and `user`. */
  readonly delete: () => Promise<void>;
}

/** Arguments that are not worth sending get their refusal here. */
const FAULTS = {
  size: { code: "limit", message: `A call holds at most ${MAX_CALL / 2 ** 20} MiB. Send less at a time.` },
  depth: { code: "limit", message: `Arguments nest at most ${MAX_DEPTH} levels deep. Send flatter ones.` },
  value: { code: "invalid_argument", message: "The arguments are not JSON. Send a plain object." },
} satisfies Record<string, Refusal>;

/**
 * The agent's side of a plan that lives on a server. It does no I/O until it is called, and needs no
 * closing. Calls on one object apply in the order made, and one that is retried applies once. A bad
 * address or chat id throws a `RangeError`.
 */
export function remotePlan(options: RemoteOptions): RemotePlan {
  const server = describeServer(options);
  const calls = new Queue();
  const inTurn = <Answer>(post: Post) => calls.run(() => send(server, post)) as Promise<Answer>;

  async function run(intent: AgentIntent & Arguments & { callId?: string }): Promise<Result> {
    const body = bodyOf(intent);
    if ("code" in body) return { ok: false, text: body.message, error: { ...body } };
    return inTurn({ route: routeOf(intent), body, key: keyOf(intent.callId) });
  }

  async function turn(intent: AgentIntent & Arguments): Promise<TurnReply> {
    const body = bodyOf(intent);
    if ("code" in body) throw new ChatplanError(body.code, body.message);
    return inTurn({ route: routeOf(intent), body, key: keyOf() });
  }

  function deletePlan(): Promise<void> {
    endLeases(server.chatUrl);
    return inTurn({ route: "delete" });
  }

  const leases = new Map<string, (activity: Activity) => void>();
  function setActivity(activity: Activity, agent?: string): void {
    const route = `${prefixOf(agent)}activity`;
    const lease =
      leases.get(route) ?? leaseActivity(server.chatUrl, agent, (word) => report(server, route, word));
    leases.set(route, lease);
    lease(activity);
  }

  const methods = agentMethods({
    chatId: options.chatId,
    run,
    turn,
    brief: (intent) => inTurn<Brief>({ route: routeOf(intent) }),
    setActivity,
  });
  const clearFinished = () => inTurn<Result>({ route: "user/clear-finished", key: keyOf() });
  return { ...methods, user: { clearFinished }, delete: deletePlan };
}

function bodyOf({ args, fault }: Arguments): Uint8Array<ArrayBuffer> | Refusal {
  const body = new TextEncoder().encode(args);
  return fault || body.length > MAX_CALL ? FAULTS[fault ?? "size"] : body;
}

async function report(server: Server, route: string, activity: Activity): Promise<boolean> {
  const body = JSON.stringify(longestLease({ activity }));
  return "answer" in (await sendOnce(server, { route, body }));
}

const prefixOf = (agent?: string) => (agent ? `agents/${encode(agent)}/` : "");

const routeOf = (intent: AgentIntent) => prefixOf(intent.agent) + commandPath(intent);

function commandPath(intent: AgentIntent): string {
  if (intent.kind === "call") return `tools/${toolSegment(intent.tool)}`;
  if (intent.kind === "brief" && intent.args) return "brief?turn=true";
  const separator = intent.kind.startsWith("turn") ? "/" : "-";
  return intent.kind.replace(/[A-Z]/g, (letter) => separator + letter.toLowerCase());
}

function describeServer({ url, chatId, token, fetch: carry, timeoutMs = 10_000 }: RemoteOptions): Server {
  checkChatId(chatId);
  // The scheme of the sync socket is taken too, so that one setting serves the page and the agent.
  const address = String(url).replace(/^ws/, "http");
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    throw new RangeError(
      `The url must be a server's address, starting with https:// or http://, not "${url}".`,
    );
  }
  if (!(timeoutMs > 0 && timeoutMs < 2 ** 31)) throw new RangeError("timeoutMs must be above 0, and finite.");
  const { origin, pathname } = new URL(address);
  return {
    chatUrl: `${origin}${pathname.replace(/\/+$/, "")}/v1/chats/${encode(chatId)}`,
    token: typeof token === "function" ? () => token(chatId) : token,
    fetch: (target, init) => (carry ?? fetch)(target, init),
    timeoutMs,
  };
}

const encode = (text: string) => encodeURIComponent(String(text).replace(/\p{Surrogate}/gu, "\uFFFD"));

/** A model may send any name. One that a URL would swallow, or could not hold, still reaches the engine. */
function toolSegment(tool: string): string {
  const name = String(tool).slice(0, 100);
  return encode(/^\.{0,2}$/.test(name) ? `"${name}"` : name);
}

/** Some providers pack kilobytes into a call's id. Past what a header can carry, its two ends name it. */
function keyOf(callId?: string): string {
  if (!callId) return crypto.getRandomValues(new Uint32Array(4)).join("-");
  const id = String(callId);
  return encode(id.length > 400 ? `${id.slice(0, 200)}${id.length}${id.slice(-200)}` : id);
}
