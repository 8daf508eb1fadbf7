// What a page needs of the app's own server: sync and delete, under any prefix.

import { checkChatId } from "../model/chat-id.js";
import { asChatplanError, ChatplanError } from "../model/error.js";
import type { Role } from "../model/types.js";
import { checkLength, readFrame } from "./body.js";
import type { ChatBackend } from "./chats.js";
import { explain, forbidden, isServerFailure } from "./failures.js";
import { admitOrigin, checkOrigins } from "./origin.js";
import type { Authorize } from "./types.js";

const PATH = /\/v1\/chats\/([^/]+)(\/sync|\/delete)?$/;
const ROLES: readonly Role[] = ["agent", "user", "steer", "read"];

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
  const rolesOf = (asking: Request) => askApp(options.authorize, asking, chatId);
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

async function askApp(authorize: Authorize | undefined, request: Request, chatId: string): Promise<Role[]> {
  let given: unknown;
  try {
    given = await authorize?.(request, chatId);
  } catch (cause) {
    // Whatever its code, the app's error is not for the page, which keeps its changes and tries again.
    throw new ChatplanError("unavailable", `authorize failed: ${(cause as Error | null)?.message}`, {
      cause,
    });
  }
  // A string has `includes` too, and "no user" would pass for a role.
  const roles = Array.isArray(given) ? ROLES.filter((role) => given.includes(role)) : [];
  if (roles.length === 0) throw forbidden("The app gives this request no role in this chat.");
  return roles;
}
