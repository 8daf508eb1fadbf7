import { CLOSE_CODES } from "../../generated/failures.js";
import { mayEdit } from "../access.js";

export const SUBPROTOCOL = "chatplan.v1";

/** How much may wait for a client that does not read, before it is dropped to catch up later. */
const MAX_BACKLOG = 4 << 20;
const TOO_SLOW = 1013;

/** What a socket may do, and until when, in milliseconds since 1970. */
export interface Grant {
  chat: string;
  roles: readonly string[];
  expires: number;
}

export const upgradeResponse = (client: WebSocket): Response =>
  new Response(null, { status: 101, webSocket: client, headers: { "sec-websocket-protocol": SUBPROTOCOL } });

/** A browser cannot see a 403, only a close code. No Durable Object wakes for this. */
export function refuseSocket(code: number, reason: string): Response {
  const { 0: client, 1: server } = new WebSocketPair();
  server.accept();
  server.close(code, reason);
  return upgradeResponse(client);
}

/** A chat's sockets. All that is known of one is attached to it, so the object can hibernate. */
export class Sockets {
  readonly #state: DurableObjectState;

  constructor(state: DurableObjectState) {
    this.#state = state;
    state.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
  }

  accept(socket: WebSocket, grant: Grant): void {
    this.#state.acceptWebSocket(socket);
    socket.serializeAttachment(grant);
  }

  /** An alarm can be late, so this closes a socket whose grant has expired, and then gives nothing. */
  grantOf(socket: WebSocket): Grant | undefined {
    if (socket.readyState !== WebSocket.OPEN) return undefined;
    const grant: Grant = socket.deserializeAttachment();
    if (grant.expires > Date.now()) return grant;
    socket.close(CLOSE_CODES.expired, "The token has expired.");
    return undefined;
  }

  /** When the next grant expires, or nothing if no socket is left. */
  nextExpiry(): number | undefined {
    const times = this.#state.getWebSockets().flatMap((socket) => this.grantOf(socket)?.expires ?? []);
    return times.length > 0 ? Math.min(...times) : undefined;
  }

  send(socket: WebSocket, frame: string, forViewers = frame): void {
    const grant = this.grantOf(socket);
    if (!grant) return;
    if (socket.bufferedAmount > MAX_BACKLOG) socket.close(TOO_SLOW, "The client does not keep up.");
    else socket.send(mayEdit(grant.roles) ? frame : forViewers);
  }

  broadcast(frame: string, forViewers?: string, sender?: WebSocket): void {
    for (const socket of this.#state.getWebSockets()) {
      if (socket !== sender) this.send(socket, frame, forViewers);
    }
  }
}
