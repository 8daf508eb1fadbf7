import { LASTING } from "../generated/failures.js";
import { ChatplanError } from "../model/error.js";

/** One chat on one server. */
export interface Server {
  chatUrl: string;
  token: string | (() => string | Promise<string>);
  fetch: (url: string, init: RequestInit) => Promise<Response>;
  timeoutMs: number;
}

export interface Post {
  route: string;
  body?: string | Uint8Array<ArrayBuffer>;
  /** Percent-encoded, and the same for every attempt, which is what makes a retry safe. */
  key?: string;
}

/** `retry` is `later` for a failure that may pass, and `token` for one that a fresh token may mend. */
type Attempt = { answer: unknown } | { error: ChatplanError; retry?: "later" | "token" };

interface ReplyBody {
  text?: unknown;
  ttl?: unknown;
  ended?: unknown;
  error?: { code?: string; message?: string };
}

/** The pause before each retry. Together they outlast a server's restart. */
const PAUSES_MS = [100, 400, 1500, 4000];

/** Posts until there is an answer or no hope of one. After a rejection the call may still have applied. */
export async function send(server: Server, post: Post): Promise<unknown> {
  const pauses = [...PAUSES_MS];
  let mayRefresh = typeof server.token === "function";
  for (;;) {
    const attempt = await sendOnce(server, post);
    if ("answer" in attempt) return attempt.answer;
    if (attempt.retry === "token" && mayRefresh) {
      mayRefresh = false;
      continue;
    }
    const pause = attempt.retry === "later" && pauses.shift();
    if (!pause) throw attempt.error;
    // The jitter keeps many agents from coming back at the same moment.
    await new Promise((resolve) => setTimeout(resolve, pause * (0.75 + Math.random() / 2)));
  }
}

/** Never rejects. The time-out covers the token function and the reply's body too. */
export function sendOnce(server: Server, post: Post): Promise<Attempt> {
  return new Promise((resolve) => {
    const controller = new AbortController();
    const timer = setTimeout(() => {
      const error = new ChatplanError("timeout", `The plan server did not answer in ${server.timeoutMs} ms.`);
      resolve({ error, retry: "later" });
      controller.abort();
    }, server.timeoutMs);
    exchange(server, post, controller.signal)
      .then(resolve)
      .finally(() => clearTimeout(timer));
  });
}

async function exchange(server: Server, { route, body, key }: Post, signal: AbortSignal): Promise<Attempt> {
  const headers: Record<string, string> = { "content-type": "application/json" };
  if (key) headers["idempotency-key"] = key;
  try {
    headers.authorization = `Bearer ${await currentToken(server)}`;
  } catch (cause) {
    // The cause's words may name the app's own systems, and a message may reach a model.
    const message = "There is no token: `token` must give a JWT, as text.";
    return { error: new ChatplanError("denied", message, { cause }), retry: "token" };
  }
  try {
    signal.throwIfAborted();
    // A redirect that is followed would turn the POST into a GET, or drop its token.
    const init = { method: "POST", headers, body, signal, redirect: "manual" } as const;
    const response = await server.fetch(`${server.chatUrl}/${route}`, init);
    if (route === "delete" && response.status === 204) return { answer: undefined };
    return judge(response.status, parse(await response.text()));
  } catch (cause) {
    return {
      error: new ChatplanError("unavailable", "The plan server cannot be reached.", { cause }),
      retry: "later",
    };
  }
}

/** Checked here because fetch would quote a bad header, token and all, in its error. */
async function currentToken({ token }: Server): Promise<string> {
  const text = typeof token === "function" ? await token() : token;
  if (typeof text !== "string" || !/^[!-~]+$/.test(text.trim())) throw new Error("it must be a JWT, as text");
  return text.trim();
}

function parse(text: string): ReplyBody {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

function judge(status: number, body: ReplyBody): Attempt {
  // An oversized call's refusal comes as 413.
  if ((status === 200 || status === 413) && typeof body.text === "string") return { answer: body };
  if (status === 200 && (typeof body.ttl === "number" || typeof body.ended === "boolean"))
    return { answer: body };
  const { code = "", message = "Is the url that of a chatplan server?" } = body.error ?? {};
  const failure = (as: string) => new ChatplanError(as, `The plan server answered ${status}. ${message}`);
  if (status === 401) return { error: failure("denied"), retry: "token" };
  if (status === 403) return { error: failure("denied") };
  if (LASTING.includes(code) || code === "invalid_argument" || code === "limit")
    return { error: failure(code) };
  const mayPass = status >= 500 || status === 408 || status === 429;
  return { error: failure("unavailable"), retry: mayPass ? "later" : undefined };
}
