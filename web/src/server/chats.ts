// The chats of one store: their commands, their leases, and the server's side of docs/protocol.md, which
// is the same on a socket and over HTTP.

import type { AgentIntent, Intent, LeaseOutcome, Outcome } from "../engine/protocol.js";
import { type LeaseReport, longestLease } from "../model/activity.js";
import { Queue } from "../timing/queue.js";
import { refusedFrame, storeFailure } from "./failures.js";
import { isReport, Leases, type Said } from "./leases.js";
import { type EngineSource, Runner } from "./runner.js";
import type { PlanStore } from "./store.js";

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
  readonly #leases: Leases;
  readonly #onNews: (chat: string) => void;
  /** Only the chats that are in use. */
  readonly #lines = new Map<string, { queue: Queue; jobs: number }>();

  constructor({ engines, store, onNews }: ChatsOptions) {
    this.#runner = new Runner(engines, store);
    this.#leases = new Leases(this.#runner, store.leases);
    this.#onNews = onNews;
  }

  /** `broadcast` reaches the chat's sockets, where there are any. */
  open(chat: string, broadcast: Send = () => {}): ChatBackend {
    return {
      run: (intent) => this.#inTurn(chat, () => this.#run(chat, intent, broadcast)),
      report: async (report) => {
        await this.#inTurn(chat, () => this.#report(chat, { report: JSON.stringify(report) }, broadcast));
      },
      exchange: (frame, roles) => this.#exchange(chat, frame, roles, broadcast),
    };
  }

  /** Answers a client's frame. It rejects with the reason to close a socket. */
  serve(chat: string, frame: string, client: Client): Promise<void> {
    return this.#inTurn(chat, () =>
      isReport(frame) ? this.#serveReport(chat, frame, client) : this.#serveSync(chat, frame, client),
    );
  }

  activity(chat: string): Promise<LeaseOutcome> {
    return this.#inTurn(chat, () => this.#leases.settle(chat));
  }

  async #exchange(chat: string, frame: string, roles: readonly string[], broadcast: Send): Promise<string> {
    const frames: string[] = [];
    await this.serve(chat, frame, { roles, broadcast, reply: (reply) => frames.push(reply) });
    if (!isReport(frames[0] ?? "")) frames.unshift((await this.activity(chat)).frame);
    return `${frames.join("\n")}\n`;
  }

  async #serveReport(chat: string, frame: string, { roles, reply, broadcast }: Client): Promise<void> {
    if (!roles.includes("agent")) return;
    const answer = await this.#report(chat, { frame }, broadcast);
    if (answer) reply(answer);
  }

  async #serveSync(chat: string, args: string, { roles, reply, broadcast }: Client): Promise<void> {
    const { result, output } = await this.#run(chat, { kind: "serve", args, roles }, broadcast);
    if (!result.ok) throw refusedFrame(result.error);
    if (output) reply(output);
  }

  async #run(chat: string, intent: Intent, broadcast: Send): Promise<Answer> {
    const outcome = await this.#runner.run(chat, intent);
    if (outcome.broadcast) broadcast(outcome.broadcast, outcome.forViewers);
    if (intent.kind === "delete") await this.#endLeases(chat, broadcast);
    if (outcome.activity) {
      const report = JSON.stringify(
        longestLease({ activity: outcome.activity, agent: (intent as AgentIntent).agent }),
      );
      // The command stands whether or not this works. A later report mends it, or the lease lapses.
      await this.#report(chat, { report }, broadcast).catch(() => {});
    }
    if (outcome.news) this.#onNews(chat);
    return { result: outcome.result, output: outcome.output, etag: outcome.etag };
  }

  /** Gives the answer for the report's sender, if it asked for one. */
  async #report(chat: string, said: Said, broadcast: Send): Promise<string | undefined> {
    const { frame, answer } = await this.#leases.settle(chat, said);
    broadcast(frame);
    return answer;
  }

  async #endLeases(chat: string, broadcast: Send): Promise<void> {
    if (await this.#leases.endAll(chat)) broadcast((await this.#leases.settle(chat)).frame);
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
