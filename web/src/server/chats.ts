// The chats of one store: their commands, their leases, and the server's side of docs/sync-protocol.md, which
// is the same on a socket and over HTTP.

import type { Intent, Outcome } from "../engine/protocol.js";
import { ChatplanError } from "../model/error.js";
import { Queue } from "../timing/queue.js";
import { storeFailure } from "./failures.js";
import {
  activityFrame,
  applyReport,
  isReport,
  type LeaseReport,
  memoryLeases,
  readReport,
} from "./leases.js";
import { type EngineSource, Runner } from "./runner.js";
import type { Lease, LeaseStore, PlanStore } from "./store.js";

/** What a command gave, once its changes are stored. */
export type Answer = Pick<Outcome, "result" | "output" | "etag">;

/** One chat, in this process or behind a Durable Object. Calls apply in the order made. */
export interface ChatBackend {
  run(intent: Intent): Promise<Answer>;
  report(report: LeaseReport): Promise<void>;
  /** Gives the body that answers a frame over HTTP. */
  exchange(frame: string, roles: readonly string[]): Promise<string>;
}

/**
 * Sends a frame, or to a socket that may only read `forViewers`, if given. It is called before the chat's next
 * command begins, and so in the order of the commits.
 */
export type Send = (frame: string, forViewers?: string) => void;

/** Who sent a frame. */
export interface Client {
  roles: readonly string[];
  reply: Send;
  /** Reaches the chat's sockets, except this client's own. */
  broadcast: Send;
}

export interface ChatsOptions {
  engines: EngineSource;
  store: PlanStore;
  /** The lead has a new edit of the user's to hear. It must not throw. */
  onNews(chat: string): void;
}

export class Chats {
  readonly #runner: Runner;
  readonly #leases: LeaseStore;
  readonly #onNews: (chat: string) => void;
  /** Only the chats that are in use. */
  readonly #lines = new Map<string, { queue: Queue; jobs: number }>();

  constructor({ engines, store, onNews }: ChatsOptions) {
    this.#runner = new Runner(engines, store);
    this.#leases = store.leases ?? memoryLeases();
    this.#onNews = onNews;
  }

  /** `broadcast` reaches the chat's sockets, where there are any. */
  open(chat: string, broadcast: Send = () => {}): ChatBackend {
    return {
      run: (intent) => this.#inTurn(chat, () => this.#run(chat, intent, broadcast)),
      report: (report) => this.#inTurn(chat, async () => void (await this.#report(chat, report, broadcast))),
      exchange: (frame, roles) => this.#exchange(chat, frame, roles, broadcast),
    };
  }

  /** Answers a client's frame. It rejects with the reason to close a socket. */
  serve(chat: string, frame: string, client: Client): Promise<void> {
    return this.#inTurn(chat, () =>
      isReport(frame) ? this.#serveReport(chat, frame, client) : this.#serveSync(chat, frame, client),
    );
  }

  leases(chat: string): Promise<readonly Lease[]> {
    return this.#inTurn(chat, () => this.#leases.list(chat));
  }

  async #exchange(chat: string, frame: string, roles: readonly string[], broadcast: Send): Promise<string> {
    const frames: string[] = [];
    await this.serve(chat, frame, { roles, broadcast, reply: (reply) => frames.push(reply) });
    if (!isReport(frames[0] ?? "")) frames.unshift(activityFrame(await this.leases(chat)));
    return `${frames.join("\n")}\n`;
  }

  async #serveReport(chat: string, frame: string, { roles, reply, broadcast }: Client): Promise<void> {
    if (!roles.includes("agent")) return;
    const report = readReport(frame);
    const leases = await this.#report(chat, report, broadcast);
    if (report.n !== undefined) reply(activityFrame(leases, report.n));
  }

  async #serveSync(chat: string, args: string, { roles, reply, broadcast }: Client): Promise<void> {
    const { result, output } = await this.#run(chat, { kind: "serve", args, roles }, broadcast);
    if (result.ok) return output ? reply(output) : undefined;
    const { code, message } = result.error;
    throw new ChatplanError(code === "forbidden" || code === "outdated" ? code : "invalid_argument", message);
  }

  async #run(chat: string, intent: Intent, broadcast: Send): Promise<Answer> {
    const outcome = await this.#runner.run(chat, intent);
    if (outcome.broadcast) broadcast(outcome.broadcast, outcome.forViewers);
    if (intent.kind === "delete") await this.#endLeases(chat, broadcast);
    if (outcome.news) this.#onNews(chat);
    return { result: outcome.result, output: outcome.output, etag: outcome.etag };
  }

  async #report(chat: string, report: LeaseReport, broadcast: Send): Promise<Lease[]> {
    const leases = await applyReport(this.#leases, chat, report);
    broadcast(activityFrame(leases));
    return leases;
  }

  async #endLeases(chat: string, broadcast: Send): Promise<void> {
    const leases = await this.#leases.list(chat);
    for (const { agent } of leases) await this.#leases.remove(chat, agent);
    if (leases.length > 0) broadcast(activityFrame([]));
  }

  async #inTurn<T>(chat: string, job: () => Promise<T>): Promise<T> {
    const line = this.#lines.get(chat) ?? { queue: new Queue(), jobs: 0 };
    this.#lines.set(chat, line);
    line.jobs++;
    try {
      return await line.queue.run(job);
    } catch (cause) {
      throw storeFailure(cause);
    } finally {
      if (--line.jobs === 0) this.#lines.delete(chat);
    }
  }
}
