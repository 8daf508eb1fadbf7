import { randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import type { Snapshot } from "../../../web/src/model/types.js";
import { type RemoteOptions, type Role, remotePlan, signToken } from "../../../web/src/remote/index.js";
import { outline } from "../../engine/conformance/scenario.js";
import { checkReply } from "./openapi.js";
import type { Server } from "./server.js";
import { Socket } from "./socket.js";

export interface Ask {
  /** `null` sends none. One with the roles `agent`, `user` and `steer` unless given. */
  token?: string | null;
  /** Text and bytes go as they are, and anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
}

/** Makes one request, and holds the reply to docs/openapi.yaml. */
export async function request(method: string, url: string, { token, body, headers }: Ask = {}) {
  const response = await fetch(url, {
    method,
    headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
    body: typeof body === "string" || body instanceof Uint8Array ? (body as BodyInit) : JSON.stringify(body),
  });
  const text = await response.text();
  const isJson = text !== "" && response.headers.get("content-type")?.startsWith("application/json");
  const reply = {
    status: response.status,
    headers: response.headers,
    text,
    json: isJson ? JSON.parse(text) : undefined,
  };
  checkReply(method, new URL(url).pathname, reply);
  return reply;
}

/** One chat on a server, as seen over HTTP. */
export class Chat {
  readonly server: Server;
  readonly id: string;

  constructor(server: Server, id: string = randomUUID()) {
    this.server = server;
    this.id = id;
  }

  get url(): string {
    return `${this.server.url}/v1/chats/${encodeURIComponent(this.id)}`;
  }

  token(roles: readonly Role[] = ["agent", "user"], ttlSeconds?: number): Promise<string> {
    return signToken({ secret: this.server.secret, chat: this.id, roles, ttlSeconds });
  }

  async request(method: string, route = "", ask: Ask = {}) {
    return request(method, this.url + route, {
      ...ask,
      token: ask.token === undefined ? await this.token(["agent", "user", "steer"]) : ask.token,
    });
  }

  /** Gives the body of a reply that must be 200. */
  async post(route: string, body?: unknown, headers?: Record<string, string>) {
    const reply = await this.request("POST", route, { body, headers });
    expect(reply.status, reply.text).toBe(200);
    return reply.json;
  }

  async snapshot(): Promise<Snapshot> {
    const reply = await this.request("GET");
    expect(reply.status, reply.text).toBe(200);
    return reply.json;
  }

  async outline(): Promise<string> {
    return outline(await this.snapshot());
  }

  /** Lays out one group, and gives its steps' ids. */
  async write(group: string, ...steps: string[]): Promise<string[]> {
    const groups = [{ title: group, todos: steps.map((title) => ({ title })) }];
    expect(await this.post("/tools/todo_write", { groups })).toMatchObject({ ok: true });
    return (await this.snapshot()).groups.flatMap(({ todos }) => todos.map(({ id }) => id));
  }

  async socket(roles?: readonly Role[], ttlSeconds?: number): Promise<Socket> {
    const socket = await Socket.open(`${this.url}/sync`, await this.token(roles, ttlSeconds));
    // workerd takes ten seconds to hang up on a socket that has never spoken. A real client says hello.
    if (ttlSeconds) socket.wire.send("ping");
    return socket;
  }

  agent(options: Partial<RemoteOptions> = {}) {
    return remotePlan({
      url: this.server.url,
      chatId: this.id,
      token: () => this.token(["agent"]),
      ...options,
    });
  }
}

export const titles = ({ groups, todos }: Snapshot): string[] =>
  [...groups.flatMap((group) => group.todos), ...todos].map(({ title }) => title);

export const numbered = (prefix: string, count: number): string[] =>
  Array.from({ length: count }, (_, index) => `${prefix} ${index + 1}`);
