import { asChatplanError, ChatplanError } from "../model/error.js";
import { within } from "../timing/timer.js";
import { HttpWire } from "./http.js";
import type { SyncOptions, SyncServer } from "./options.js";
import { chatUrl, checkCookies, fetchToken, request } from "./request.js";
import type { Wire } from "./wire.js";

const DELETE_MS = 30_000;

/** Throws a `TypeError`. */
export function checkSyncOptions({ url, token, transport = "socket" }: SyncOptions): void {
  if (url === undefined) throw new TypeError("`sync` needs a `url`.");
  if (token !== undefined && typeof token !== "function")
    throw new TypeError("`sync.token` must be a function.");
  if (transport !== "socket" && transport !== "http")
    throw new TypeError('`sync.transport` is "socket" or "http".');
}

/** Fetches a fresh token, and gives the function that opens the chat's wire with it. */
export async function prepareWire(options: SyncServer, chat: string): Promise<() => Wire> {
  const token = await fetchToken(options, chat);
  const url = chatUrl(options, chat, "/sync");
  const post = (init: RequestInit) => {
    checkCookies(options);
    return request(url, token, init);
  };
  if (options.transport === "http") return () => new HttpWire(post);
  const protocols = token ? ["chatplan.v1", `bearer.${token}`] : ["chatplan.v1"];
  return () => new WebSocket(url.replace(/^http/, "ws"), protocols) as Wire;
}

export async function deleteOnServer(options: SyncServer, chat: string): Promise<void> {
  const [method, route] = options.transport === "http" ? ["POST", "/delete"] : ["DELETE", ""];
  const response = await within(DELETE_MS, "Deleting the plan on the server", async (signal) =>
    request(chatUrl(options, chat, route), await fetchToken(options, chat), { method, signal }),
  ).catch((cause) => {
    throw asChatplanError(cause, "unavailable", "The server could not be reached, so nothing was deleted");
  });
  // A 200 is a page of the app's, such as the one to which it sends a user who is signed out.
  if (response.status === 204) return;
  if (response.redirected)
    throw new ChatplanError("denied", "The server sent a redirect, so nothing was deleted.");
  const code = { 401: "denied", 403: "denied", 409: "outdated" }[response.status] ?? "unavailable";
  throw new ChatplanError(code, `The server answered ${response.status}, so nothing was deleted.`);
}
