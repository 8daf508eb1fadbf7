// The address and the credentials of a request about one chat.

import { asChatplanError, ChatplanError } from "../model/error.js";
import type { SyncServer } from "./options.js";

/** What a token may hold, since it travels as a WebSocket subprotocol. A JWT always fits. */
const TOKEN = /^[\w.~+-]+$/;

export function chatUrl({ url }: SyncServer, chat: string, rest: string): string {
  const target = new URL(url, globalThis.location?.href);
  // A router names a Durable Object by the segment as it stands, so only what would end that is escaped.
  const base = target.pathname.replace("%7Bid%7D", () => chat.replace(/[/\\]/g, encodeURIComponent));
  target.pathname = `${base.replace(/\/+$/, "")}/v1/chats/${encodeURIComponent(chat)}${rest}`;
  target.hash = "";
  return target.href.replace(/^ws/, "http");
}

/** With another's cookies, a tab that was left open would send its plan to that account. */
export function checkCookies({ displaced }: SyncServer): void {
  if (!displaced?.()) return;
  throw new ChatplanError(
    "denied",
    "Another account has signed in since. Reload, or call `createPlans` again.",
  );
}

/** Nothing, for an app that goes by cookies. The browser's own message for a bad token would quote it. */
export async function fetchToken(server: SyncServer, chat: string): Promise<string | undefined> {
  checkCookies(server);
  if (!server.token) return undefined;
  let token: unknown;
  try {
    token = await server.token(chat);
  } catch (cause) {
    throw asChatplanError(cause, "unavailable", "`sync.token` failed");
  }
  if (typeof token === "string" && TOKEN.test(token)) return token;
  throw new ChatplanError("denied", `\`sync.token\` gave ${token === null ? "null" : "no JWT"}.`);
}

export function request(url: string, token: string | undefined, init: RequestInit): Promise<Response> {
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  return fetch(url, { method: "POST", headers, credentials: token ? "same-origin" : "include", ...init });
}
