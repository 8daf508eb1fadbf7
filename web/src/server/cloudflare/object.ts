import { DurableObject } from "cloudflare:workers";
import type { Intent } from "../../engine/protocol.js";
import { MAX_FRAME } from "../../generated/limits.js";
import type { LeaseReport } from "../../model/activity.js";
import type { ChatplanError } from "../../model/error.js";
import { type Answer, type ChatBackend, Chats } from "../chats.js";
import {
  causeOf,
  explain,
  isServerFailure,
  logFailure,
  storeFailure,
  tooLarge,
  unreadable,
} from "../failures.js";
import { wake } from "../server.js";
import { engines } from "./engine.js";
import { Records } from "./records.js";
import { type Grant, Sockets, upgradeResponse } from "./sockets.js";

/** The header of an upgrade that holds what `admit` gave. */
export const TICKET = "chatplan-ticket";

const NORMAL_CLOSURE = 1000;

/** An error would lose its code and its cause on the way. */
export type Reply<T> = { value: T } | { error: Pick<ChatplanError, "code" | "message" | "cause"> };

/** One chat: its records, its leases and its sockets. Reach it through `planObjects`. */
export class PlanObject<Env = unknown> extends DurableObject<Env> {
  readonly #records = new Records(this.ctx.storage);
  readonly #sockets = new Sockets(this.ctx);
  /** By ticket, until its socket opens. */
  readonly #grants = new Map<string, Grant>();
  readonly #chats = new Chats({
    engines,
    store: this.#records,
    onNews: (chat) => this.ctx.waitUntil(wake((id) => this.onUserEdit(id), chat).catch(logFailure)),
  });

  /**
   * For a subclass: called once an edit of the user's is stored that the lead agent has yet to hear of. It
   * never delays or fails the edit.
   */
  protected onUserEdit(_chatId: string): unknown {
    return undefined;
  }

  /** @internal */
  run(chat: string, intent: Intent): Promise<Reply<Answer>> {
    return replyOf(this.#open(chat).run(intent));
  }

  /** @internal */
  report(chat: string, report: LeaseReport): Promise<Reply<void>> {
    return replyOf(this.#open(chat).report(report));
  }

  /** @internal */
  exchange(chat: string, frame: string, roles: readonly string[]): Promise<Reply<string>> {
    return replyOf(this.#open(chat).exchange(frame, roles));
  }

  /**
   * Gives the ticket for one socket. A grant comes by RPC and not in the request, because a router such as
   * `routeAgentRequest` hands a visitor's request, with any headers, to every Durable Object of a Worker.
   * @internal
   */
  admit(grant: Grant): string {
    const ticket = crypto.randomUUID();
    this.#grants.set(ticket, grant);
    return ticket;
  }

  /** Opens a socket, which RPC cannot carry. */
  override async fetch(request: Request): Promise<Response> {
    const ticket = request.headers.get(TICKET) ?? "";
    const grant = this.#grants.get(ticket);
    if (!grant) return new Response("A plan is reached through planObjects.", { status: 403 });
    this.#grants.delete(ticket);
    const activity = await this.#chats.activity(grant.chat);
    const { 0: client, 1: server } = new WebSocketPair();
    this.#sockets.accept(server, grant);
    if (!activity.idle) this.#sockets.send(server, activity.frame);
    await this.#watchExpiry();
    return upgradeResponse(client);
  }

  override async webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): Promise<void> {
    const grant = this.#sockets.grantOf(socket);
    if (!grant) return;
    try {
      await this.#chats.serve(grant.chat, textOf(message), {
        roles: grant.roles,
        reply: (frame) => this.#sockets.send(socket, frame),
        broadcast: (frame, forViewers) => this.#sockets.broadcast(frame, forViewers, socket),
      });
    } catch (cause) {
      const error = storeFailure(cause);
      if (isServerFailure(error)) logFailure(error);
      const { close, code } = explain(error);
      socket.close(close, code);
    }
  }

  override webSocketClose(socket: WebSocket): Promise<void> {
    // The runtime leaves the client's close frame unanswered.
    socket.close(NORMAL_CLOSURE);
    return this.#watchExpiry();
  }

  override webSocketError(): Promise<void> {
    return this.#watchExpiry();
  }

  override alarm(): Promise<void> {
    return this.#watchExpiry();
  }

  #open(chat: string): ChatBackend {
    return this.#chats.open(chat, (frame, forViewers) => this.#sockets.broadcast(frame, forViewers));
  }

  /** Closes the sockets whose grants have expired, and sets the alarm for the next. */
  async #watchExpiry(): Promise<void> {
    const { storage } = this.ctx;
    const alarm = await storage.getAlarm();
    const next = this.#sockets.nextExpiry();
    // Setting an alarm is a write, and one that rings too early does no harm.
    if (next !== undefined) return alarm === null || next < alarm ? storage.setAlarm(next) : undefined;
    await (this.#records.isEmpty() ? storage.deleteAll() : storage.deleteAlarm());
  }
}

async function replyOf<T>(work: Promise<T>): Promise<Reply<T>> {
  try {
    return { value: await work };
  } catch (cause) {
    const error = storeFailure(cause);
    return { error: { code: error.code, message: error.message, cause: causeOf(error) } };
  }
}

function textOf(message: string | ArrayBuffer): string {
  if (isTooLarge(message)) throw tooLarge();
  if (typeof message !== "string") throw unreadable("it is not text");
  return message;
}

function isTooLarge(message: string | ArrayBuffer): boolean {
  if (typeof message !== "string") return message.byteLength > MAX_FRAME;
  // A code unit takes one to three bytes, so only the lengths in between need counting.
  if (message.length * 3 <= MAX_FRAME) return false;
  return message.length > MAX_FRAME || new TextEncoder().encode(message).length > MAX_FRAME;
}
