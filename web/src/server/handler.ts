// What a page needs of the app's own server: sync, the probe and delete, under any prefix.

import { checkChatId } from "../model/chat-id.js";
import { asChatplanError, ChatplanError } from "../model/error.js";
import type { Role } from "../model/types.js";
import { askApp } from "./access.js";
import { checkLength, readFrame } from "./body.js";
import type { ChatBackend } from "./chats.js";
import { explain, forbidden, isServerFailure, unreadable } from "./failures.js";
import { admitOrigin, checkOrigins } from "./origin.js";
import type { Authorize } from "./types.js";

const PATH = /\/v1\/chats\/([^/]+)(\/sync|\/probe|\/delete)?$/;
/** In bytes, which is plenty for two names and the roles. */
const MAX_PROBE = 1024;

const PREFLIGHT = {
  "access-control-allow-methods": "POST, DELETE",
  "access-control-allow-headers": "Authorization, Content-Type",
  "access-control-max-age": "86400",
};

/** Takes over a socket's upgrade. `rolesOf` asks the app, and rejects if that lets nothing through. */
export type Upgrade = (
  request: Request,
  chatId: string,
  rolesOf: (request: Request) => Promise<Role[]>,
) => Promise<Response>;

export interface HandlerOptions {
  open(chatId: string): ChatBackend;
  authorize?: Authorize;
  origins: readonly string[];
  onError(error: ChatplanError): void;
  upgrade?: Upgrade;
}

export function createHandler(options: HandlerOptions): (request: Request) => Promise<Response> {
  checkOrigins(options.origins);
  return async (request) => {
    const cors = admitOrigin(request, options.origins);
    const headers = {
      ...cors,
      vary: "Origin",
      "cache-control": "no-store",
      "x-content-type-options": "nosniff",
    };
    try {
      if (!cors) throw forbidden("The request comes from another origin, which the server does not list.");
      return await serve(options, request, headers);
    } catch (cause) {
      const error = asChatplanError(cause, "unavailable", "The request failed");
      if (isServerFailure(error)) options.onError(error);
      const { status, code, message } = explain(error);
      return Response.json({ error: { code, message } }, { status, headers });
    }
  };
}

async function serve(options: HandlerOptions, request: Request, headers: Record<string, string>) {
  const { chatId, route } = readPath(request);
  const rolesOf = async (asking: Request) => {
    const { roles, mistake } = await askApp(options.authorize, asking, chatId);
    if (roles.length === 0) throw forbidden(mistake ?? "The app gives this request no role in this chat.");
    return roles;
  };
  const call = `${request.method} ${route}`;

  if (request.method === "OPTIONS") {
    return new Response(null, { status: 204, headers: { ...headers, ...PREFLIGHT } });
  }
  if (call === "POST /sync") {
    checkLength(request);
    const roles = await rolesOf(request);
    const frames = await options.open(chatId).exchange(await readFrame(request), roles);
    return new Response(frames, { headers: { ...headers, "content-type": "application/x-ndjson" } });
  }
  if (call === "POST /probe") {
    const answer = await probe(options.open(chatId), request, rolesOf(request));
    return new Response(answer, { headers: { ...headers, "content-type": "application/json" } });
  }
  if (call === "POST /delete" || call === "DELETE /") {
    const roles = await rolesOf(request);
    if (!roles.includes("agent") || !roles.includes("user")) {
      throw forbidden("Deleting a plan needs the roles agent and user.");
    }
    await options.open(chatId).run({ kind: "delete" });
    return new Response(null, { status: 204, headers });
  }
  if (call === "GET /sync" && options.upgrade) return options.upgrade(request, chatId, rolesOf);
  throw new ChatplanError("method_not_allowed", 'This server takes POST. Give the page transport: "http".');
}

/**
 * The engine also answers a caller that the app turns away, if that holds a deleted plan. Whatever else
 * happens, such a caller hears only the app's refusal.
 */
async function probe(chat: ChatBackend, request: Request, allowed: Promise<Role[]>): Promise<string> {
  const roles = await allowed.catch(() => []);
  try {
    const { output } = await chat.run({ kind: "probe", args: await readFrame(request, MAX_PROBE), roles });
    if (!output) throw unreadable("it is not a JSON object with a copy's epoch, client and roles");
    return output;
  } catch (error) {
    await allowed;
    throw error;
  }
}

/** Whether a request is for one of these routes, where others share its address. */
export function isPlanRoute(request: Request): boolean {
  return PATH.test(new URL(request.url).pathname);
}

function readPath(request: Request): { chatId: string; route: string } {
  const [, segment, route = "/"] = PATH.exec(new URL(request.url).pathname) ?? [];
  if (!segment)
    throw new ChatplanError("not_found", "There is no such route. A chat id must be percent-encoded.");
  try {
    const chatId = decodeURIComponent(segment);
    checkChatId(chatId);
    return { chatId, route };
  } catch (cause) {
    const message = cause instanceof RangeError ? cause.message : "A chat id must be percent-encoded UTF-8.";
    throw new ChatplanError("invalid_argument", message);
  }
}
