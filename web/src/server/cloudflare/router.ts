import { asChatplanError, ChatplanError } from "../../model/error.js";
import { explain, isServerFailure } from "../failures.js";
import type { Upgrade } from "../handler.js";
import { refuseSocket, SUBPROTOCOL } from "./sockets.js";
import { openSocket, type PlanNamespace } from "./stub.js";

const BEARER = "bearer.";

/** Hands a page's socket to its chat's object, for `lifetimeMs`. The page then opens another by itself. */
export function socketRouter(
  namespace: PlanNamespace,
  lifetimeMs: number,
  onError: (error: ChatplanError) => void,
): Upgrade {
  return async (request, chat, rolesOf) => {
    const offered = request.headers.get("sec-websocket-protocol")?.split(/\s*,\s*/) ?? [];
    if (request.headers.get("upgrade")?.toLowerCase() !== "websocket" || !offered.includes(SUBPROTOCOL)) {
      throw new ChatplanError("invalid_argument", `Open a WebSocket with the subprotocol ${SUBPROTOCOL}.`);
    }
    try {
      const roles = await rolesOf(withToken(request, offered));
      return await openSocket(namespace, { chat, roles, expires: Date.now() + lifetimeMs });
    } catch (cause) {
      const error = asChatplanError(cause, "unavailable", "The socket could not be opened");
      if (isServerFailure(error)) onError(error);
      const { close, code } = explain(error);
      return refuseSocket(close, code);
    }
  };
}

/** A browser cannot set a socket's headers. This puts its token where `authorize` finds any other's. */
function withToken(request: Request, offered: readonly string[]): Request {
  const token = offered.find((subprotocol) => subprotocol.startsWith(BEARER))?.slice(BEARER.length);
  if (!token) return request;
  const copy = new Request(request);
  copy.headers.set("authorization", `Bearer ${token}`);
  return copy;
}
