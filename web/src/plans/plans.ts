import type { Engine } from "../engine/engine.js";
import { EngineLoader } from "../engine/loader.js";
import { checkChatId } from "../model/chat-id.js";
import { ChatplanError } from "../model/error.js";
import type { Plan, PlanSummary, Plans } from "../model/types.js";
import { Catalogue, type Entry } from "../storage/catalogue.js";
import { indexedDbStorage } from "../storage/indexeddb.js";
import type { PlanStorage } from "../storage/options.js";
import { askToPersist, signIn } from "../storage/origin.js";
import type { Store, TabNotice } from "../storage/store.js";
import type { SyncServer } from "../sync/options.js";
import type { Queue } from "../timing/queue.js";
import { Chat } from "./chat.js";
import type { Context } from "./context.js";
import { Leftovers } from "./leftovers.js";
import { Listeners } from "./listeners.js";
import { checkOptions, type PlansOptions } from "./options.js";
import { watchPage } from "./page.js";
import { createPlan } from "./plan.js";
import { Registry } from "./registry.js";
import { rehearsed } from "./rehearsal.js";
import { Round } from "./round.js";

/** The plans of all chats. It opens nothing until one is used, so it is safe in server rendering. */
export function createPlans(options: PlansOptions = {}): Plans {
  checkOptions(options);
  const chats = new Chats(options);
  return {
    get: (chatId) => chats.planOf(chatId),
    list: () => chats.admit(() => chats.list()),
    subscribe: (listener) => chats.subscribe(listener),
    delete: (chatId) => chats.chatOf(chatId).delete(),
    clear: () => chats.clear(),
    preload: () => chats.preload(),
    close: () => chats.close(),
  };
}

class Chats implements Context {
  readonly engine: EngineLoader;
  readonly sync?: SyncServer;
  /** Present with an account that syncs. */
  readonly #leftovers?: Leftovers;
  readonly #storage: PlanStorage;
  readonly #account?: string;
  readonly #registry = new Registry((id) => new Chat(id, this));
  readonly #plans = new WeakMap<Chat, Plan>();
  readonly #round: Round;
  readonly #listeners = new Listeners();
  readonly #catalogue = new Catalogue();
  /** The work that `clear` and `close` wait for. */
  readonly #pending = new Set<Promise<unknown>>();
  /** The last `clear`, which later work waits for. */
  #cleared: Promise<unknown> = Promise.resolve();
  #open?: { store: Store; unwatch: () => void };
  #closing?: Promise<void>;

  constructor({ account, storage = indexedDbStorage(), wasm, sync }: PlansOptions) {
    this.#storage = storage;
    this.#account = account?.toString();
    this.engine = new EngineLoader(wasm);
    this.sync = sync;
    if (sync && this.#account !== undefined) {
      this.sync = sync.token ? sync : { ...sync, displaced: signIn(this.#account, String(sync.url)) };
      this.#leftovers = new Leftovers(this, this.sync, storage);
    }
    this.#round = new Round(this, (id) => this.#registry.borrow(id), this.#leftovers);
  }

  get closed(): boolean {
    return this.#closing !== undefined;
  }

  readonly chatOf = (chatId: string): Chat => {
    checkChatId(chatId);
    return this.#registry.get(chatId);
  };

  planOf(chatId: string): Plan {
    const chat = this.chatOf(chatId);
    const plan = this.#plans.get(chat) ?? createPlan(chat, this, this.chatOf);
    this.#plans.set(chat, plan);
    return plan;
  }

  readonly store = (): Store => {
    if (!this.#open) {
      const store = this.#storage.open((notice) => this.#hear(notice), this.#account);
      this.#open = { store, unwatch: this.#watch() };
      if (this.sync) this.#round.make();
    }
    return this.#open.store;
  };

  readonly post = (notice: TabNotice): void => {
    this.#catalogue.hear(notice);
    this.store().post(notice);
  };

  admit<T>(work: () => Promise<T>, line?: Queue): Promise<T> {
    if (this.closed) return Promise.reject(new ChatplanError("closed", "`plans.close()` was called."));
    const cleared = this.#cleared;
    const job = () => cleared.then(work);
    const result = line ? line.run(job) : job();
    const ended: Promise<unknown> = result.catch(() => {}).then(() => this.#pending.delete(ended));
    this.#pending.add(ended);
    // A promise of its own, so that a failure which nobody handles is still reported.
    return result.then();
  }

  rehearsed(): Promise<Engine> {
    return rehearsed(this.engine);
  }

  pin(chatId: string, pinned: boolean): void {
    this.#registry.pin(chatId, pinned);
  }

  async claim(chatId: string): Promise<unknown> {
    return this.#leftovers?.claim(this.#registry.borrow(chatId));
  }

  revised(): void {
    this.#listeners.notify();
  }

  edited(): void {
    const holdsOnlyCopy = !this.sync && this.#storage.kind === "indexeddb";
    if (holdsOnlyCopy) askToPersist();
  }

  /** Another tab's notice may still be on its way. A subscriber is told when it comes, and any other caller is not. */
  async list(): Promise<PlanSummary[]> {
    const entries = await this.#catalogue.read(this.store(), this.#listeners.size === 0);
    // What this page has been told of a chat is newer than what is stored.
    const isDenied = ({ summary, denied }: Entry) =>
      this.#registry.find(summary.chatId)?.sync?.access.denied ?? denied;
    return (this.sync ? entries.filter((entry) => !isDenied(entry)) : entries).map(({ summary }) => summary);
  }

  subscribe(listener: () => void): () => void {
    if (!this.closed) this.store();
    return this.#listeners.add(listener);
  }

  /** The plans in use are those with a subscriber, and the last one asked for. */
  async preload(): Promise<void> {
    await this.admit(() => this.rehearsed());
    const watched = this.#registry.values().filter((chat) => chat.watched);
    for (const chat of new Set([...watched, this.#registry.latest])) await chat?.warm();
  }

  clear(): Promise<void> {
    for (const chat of this.#registry.values()) chat.rest();
    const earlier = Promise.all(this.#pending);
    const cleared = this.admit(async () => {
      await earlier;
      await this.store().clear();
      this.post({ type: "cleared" });
      this.engine.drop();
      for (const chat of this.#registry.values()) chat.reset();
      this.revised();
    });
    this.#cleared = cleared.catch(() => {});
    return cleared.then();
  }

  close(): Promise<void> {
    if (this.#closing) return this.#closing;
    for (const chat of this.#registry.values()) chat.rest();
    this.#closing = Promise.all(this.#pending).then(() => {
      this.#open?.unwatch();
      this.#open?.store.close();
      this.#leftovers?.close();
      this.engine.drop();
    });
    return this.#closing;
  }

  #hear(notice: TabNotice): void {
    if (this.closed) return;
    this.#catalogue.hear(notice);
    const chats = "chat" in notice ? [this.#registry.find(notice.chat)] : this.#registry.values();
    for (const chat of chats) chat?.hear(notice);
    const quiet = notice.type === "activity" || notice.type === "watching";
    if (notice.type === "written" ? notice.revised : !quiet) this.revised();
  }

  #watch(): () => void {
    const each = (action: (chat: Chat) => void) => () => this.#registry.values().forEach(action);
    const nudge = each((chat) => chat.sync?.link.nudge());
    const touch = each((chat) => chat.sync?.touch());
    const drop = each((chat) => chat.sync?.link.drop());
    return watchPage({
      touched: this.sync?.transport === "http" ? touch : undefined,
      woke: () => {
        touch();
        this.#hear({ type: "unsure" });
        nudge();
      },
      online: () => {
        nudge();
        this.#round.nudge();
      },
      offline: drop,
      // A socket keeps the cookies that it opened with, so it would go on showing the last account's plan.
      noted: () => this.sync?.displaced?.() && drop(),
      leaving: each((chat) => chat.activity.end()),
    });
  }
}
