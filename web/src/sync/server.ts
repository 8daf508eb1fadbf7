import { asChatplanError, ChatplanError } from "../model/error.js";
import { within } from "../timing/timer.js";
import { HttpWire } from "./http.js";
import type { SyncOptions } from "./options.js";
import type { Wire } from "./wire.js";

const DELETE_MS = 30_000;

/** What a token may hold, since it travels as a WebSocket subprotocol. A JWT always fits. */
const TOKEN = /^[\w.~+-]+$/;

/** Throws a `TypeError`. */
export function checkSyncOptions({ url, token, transport = "socket" }: SyncOptions): void {
  if (url === undefined) throw new TypeError("`sync` needs a `url`.");
  if (token !== undefined && typeof token !== "function")
    throw new TypeError("`sync.token` must be a function.");
  if (transport !== "socket" && transport !== "http")
    throw new TypeError('`sync.transport` is "socket" or "http".');
}

function chatUrl({ url }: SyncOptions, chat: string, rest: string): string {
  const target = new URL(url, globalThis.location?.href);
  target.pathname = `${target.pathname.replace(/\/+$/, "")}/v1/chats/${encodeURIComponent(chat)}${rest}`;
  target.hash = "";
  return target.href.replace(/^ws/, "http");
}

/** Nothing, for an app that goes by cookies. The browser's own message for a bad token would quote it. */
async function fetchToken(options: SyncOptions, chat: string): Promise<string | undefined> {
  if (!options.token) return undefined;
  let token: unknown;
  try {
    token = await options.token(chat);
  } catch (cause) {
    throw asChatplanError(cause, "unavailable", "`sync.token` failed");
  }
  if (typeof token === "string" && TOKEN.test(token)) return token;
  throw new ChatplanError("denied", `\`sync.token\` gave ${token === null ? "null" : "no JWT"}.`);
}

function request(url: string, token: string | undefined, init: RequestInit): Promise<Response> {
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  return fetch(url, { method: "POST", headers, credentials: token ? "same-origin" : "include", ...init });
}

/** Fetches a fresh token, and gives the function that opens the chat's wire with it. */
export async function prepareWire(options: SyncOptions, chat: string): Promise<() => Wire> {
  const token = await fetchToken(options, chat);
  const url = chatUrl(options, chat, "/sync");
  if (options.transport === "http") return () => new HttpWire((init) => request(url, token, init));
  const protocols = token ? ["chatplan.v1", `bearer.${token}`] : ["chatplan.v1"];
  return () => new WebSocket(url.replace(/^http/, "ws"), protocols) as Wire;
}

export async function deleteOnServer(options: SyncOptions, chat: string): Promise<void> {
  const [method, route] = options.transport === "http" ? ["POST", "/delete"] : ["DELETE", ""];
  const response = await within(DELETE_MS, "Deleting the plan on the server", async (signal) =>
    request(chatUrl(options, chat, route), await fetchToken(options, chat), { method, signal }),
  ).catch((cause) => {
    throw asChatplanError(cause, "unavailable", "The server could not be reached, so nothing was deleted");
  });
  // A 200 is a page of the app's, such as the one to which it sends a user who is signed out.
  if (response.status === 204) return;
  const code = { 401: "denied", 403: "denied", 409: "outdated" }[response.status] ?? "unavailable";
  throw new ChatplanError(code, `The server answered ${response.status}, so nothing was deleted.`);
}
