import type { Head } from "../generated/records.js";
import type { PlanStorage } from "../storage/options.js";
import type { Store, Transaction } from "../storage/store.js";
import { StoredPlan } from "../storage/stored-plan.js";
import { readHeads } from "../storage/summaries.js";
import { upgradeHead } from "../storage/upgrade.js";
import type { SyncServer } from "../sync/options.js";
import { probe } from "../sync/probe.js";
import type { Chat } from "./chat.js";
import type { Context } from "./context.js";

/**
 * What came of a claim. With `busy`, the account's own copy holds something that only it has. With `left`,
 * the plan is not this account's, or is gone.
 */
export type Claim = "moved" | "left" | "busy" | "unanswered";

/**
 * The plans that were synced with no account, and so are in the database that all accounts share. Nothing in
 * one says whose it is. It moves to this account if the server lets the account in and knows that very copy.
 */
export class Leftovers {
  readonly #context: Context;
  readonly #server: SyncServer;
  readonly #storage: PlanStorage;
  readonly #claims = new Map<string, Promise<Claim>>();
  #shared?: Store;
  #waiting?: Promise<Set<string>>;

  constructor(context: Context, server: SyncServer, storage: PlanStorage) {
    this.#context = context;
    this.#server = server;
    this.#storage = storage;
  }

  /** Those that may yet be this account's. The ones with unsent changes come first. */
  chatIds(): Promise<Set<string>> {
    this.#waiting ??= this.#context
      .admit(() => readHeads(this.#open()))
      .then(
        (plans) => {
          const synced = plans.filter(({ head }) => head?.client && head.updatedAt);
          synced.sort((a, b) => (b.head?.unsent ?? 0) - (a.head?.unsent ?? 0));
          if (synced.length === 0) this.close();
          return new Set(synced.map(({ chatId }) => chatId));
        },
        () => new Set(),
      );
    return this.#waiting;
  }

  /** It never rejects: a plan that cannot be read or written stays where it is, until the next visit. */
  claim(chat: Chat): Promise<Claim> {
    const claim =
      this.#claims.get(chat.id) ??
      this.#decide(chat)
        .catch((): Claim => "left")
        .finally(() => this.#claims.delete(chat.id));
    this.#claims.set(chat.id, claim);
    return claim;
  }

  close(): void {
    this.#shared?.close();
    this.#shared = undefined;
  }

  async #decide(chat: Chat): Promise<Claim> {
    const waiting = await this.chatIds();
    if (!waiting.has(chat.id)) return "left";
    const read = async (transaction: Transaction) =>
      (await StoredPlan.open(transaction, chat.id)).read(undefined, [""]);
    const { head, records } = await this.#transact("readonly", read);
    if (!head) return "left";

    const verdict = await probe(this.#server, chat.id, upgradeHead(head));
    if (!verdict) return "unanswered";
    if (verdict.type === "denied") return "left";
    if (verdict.type === "known" && !(await chat.takeOver(head, records))) return "busy";
    waiting.delete(chat.id);
    if (verdict.type !== "unknown") await this.#erase(chat.id, head);
    return verdict.type === "known" ? "moved" : "left";
  }

  /** If a tab with no account has written since, the plan stays, and moves again as an old copy of itself. */
  async #erase(chatId: string, { stamp }: Head): Promise<void> {
    await this.#transact("readwrite", async (transaction) => {
      if ((await StoredPlan.open(transaction, chatId)).stamp === stamp) transaction.erase(chatId);
    });
    this.#shared?.post({ type: "written", chat: chatId, revised: true });
  }

  #transact<T>(mode: IDBTransactionMode, work: (transaction: Transaction) => Promise<T>): Promise<T> {
    return this.#context.admit(() => this.#open().transact(mode, work));
  }

  #open(): Store {
    this.#shared ??= this.#storage.open(() => {});
    return this.#shared;
  }
}
