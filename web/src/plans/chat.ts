import type { Intent, Outcome } from "../engine/protocol.js";
import type { Head, StoredRecord } from "../generated/records.js";
import type { Report } from "../model/activity.js";
import { asChatplanError, type ChatplanError } from "../model/error.js";
import type { PlanStatus } from "../model/types.js";
import type { TabNotice } from "../storage/store.js";
import { isOfOlderFormat } from "../storage/upgrade.js";
import { Queue } from "../timing/queue.js";
import { Activities } from "./activity.js";
import { ChatSync } from "./chat-sync.js";
import type { Context } from "./context.js";
import { Listeners } from "./listeners.js";
import { Replica } from "./replica.js";
import { SHUT_OUT, settleStatus } from "./status.js";
import type { SyncedChat } from "./synced-chat.js";

/** Everything behind one `Plan`: it orders the calls, and tells subscribers what came of them. */
export class Chat implements SyncedChat {
  readonly id: string;
  readonly replica: Replica;
  readonly activity = new Activities(
    (report) => this.#announce(report),
    () => this.#publish(),
  );
  readonly sync?: ChatSync;

  readonly #context: Context;
  readonly #calls = new Queue();
  readonly #listeners = new Listeners();
  #failure?: { error: ChatplanError; inCall: boolean };
  #upgrading?: Promise<void>;
  #cleared?: number;
  #status?: PlanStatus;
  #published: readonly [version: number, status: PlanStatus];

  constructor(id: string, context: Context) {
    this.id = id;
    this.#context = context;
    this.replica = new Replica(id, context);
    this.sync =
      context.sync &&
      new ChatSync(
        this,
        context.sync,
        () => context.claim(id),
        () => this.#publish(),
      );
    this.#published = [0, this.status()];
  }

  status(): PlanStatus {
    const { stamp, head, refused, roles } = this.replica.mirror;
    this.#status = settleStatus(this.#status, {
      loaded: stamp !== undefined,
      activity: this.activity.shown,
      next: head?.next,
      awaiting: head?.awaiting,
      agentHere: (this.sync && Boolean(head?.lastMark)) || undefined,
      untold: head?.untold ?? 0,
      sync: this.sync?.state ?? "off",
      unsent: head?.unsent ?? 0,
      overdue: this.sync?.backlog.overdue || undefined,
      refused,
      roles: this.sync && roles,
      cleared: this.#cleared,
      error: this.#failure?.error ?? this.sync?.link.error,
      ...(this.shutOut && SHUT_OUT),
    });
    return this.#status;
  }

  /** The server denies this account the plan. */
  get shutOut(): boolean {
    return Boolean(this.sync?.access.shutOut);
  }

  /** The app used the plan, which keeps it in step with the server for a while. */
  use(): void {
    if (!this.#context.closed) this.sync?.use();
  }

  syncNow(): void {
    this.use();
    this.sync?.link.hurry();
    this.#publish();
  }

  subscribe(listener: () => void): () => void {
    const unsubscribe = this.#listeners.add(listener);
    if (this.#listeners.size === 1 && !this.#context.closed) {
      this.#context.pin(this.id, true);
      this.#context.post({ type: "watching", chat: this.id });
      this.follow();
    }
    return () => {
      unsubscribe();
      // There is no socket to keep, and each retry is a failed request in the page's console.
      if (this.sync?.state === "denied") this.sync.demand.stopLingering();
      this.#publish();
    };
  }

  /** Runs a command of the app's. */
  call(intent: Intent): Promise<Outcome> {
    return this.#context.admit(() => this.#executeIfAdmitted(intent), this.#calls);
  }

  /** Runs a command of sync's, which goes on while the plan is denied. */
  run(intent: Intent): Promise<Outcome> {
    return this.#context.admit(() => this.#execute(intent), this.#calls);
  }

  /** Takes its place in line at once, so that later calls on this chat come after the copy. */
  adopt(fork: Promise<Outcome>): Promise<Outcome> {
    fork.catch(() => {});
    return this.#context.admit(async () => {
      const copy = await fork;
      return copy.result.ok ? this.#executeIfAdmitted({ kind: "adopt", args: copy.output ?? "" }) : copy;
    }, this.#calls);
  }

  /**
   * Shows and stores the server's word on access. If it cannot be stored, it still holds in this page. Nobody
   * waits for that: a call that did would wait for a `clear`, which waits for the call.
   */
  noteAccess(denied: boolean, isNews: boolean): void {
    if (isNews) {
      this.#publish();
      this.#context.revised();
    }
    const store = () => this.replica.markDenied(denied).then(() => this.#publish());
    this.#context.admit(store).catch(() => {});
  }

  /** As `Replica.takeOver`. The server must then be greeted anew, as the copy that has come in. */
  takeOver(head: Head, records: readonly StoredRecord[]): Promise<boolean> {
    return this.#context.admit(async () => {
      if (!(await this.replica.takeOver(head, records))) return false;
      await this.#read();
      this.sync?.restart();
      return true;
    }, this.#calls);
  }

  /** Reads what is stored. It does not wait for calls, which may be waiting for the engine. */
  look(): Promise<void> {
    return this.#context.admit(() => this.#read());
  }

  /** A failure is left to the first call, which meets it again and has a caller to tell. */
  warm(): Promise<void> {
    const work = async () => {
      await this.replica.warm(await this.#context.rehearsed());
      this.#publish();
    };
    return this.#context.admit(work).catch(() => {});
  }

  get watched(): boolean {
    return this.#listeners.size > 0;
  }

  /** Looks again if anyone is watching. A failure shows in the status. */
  follow(): void {
    if (!this.#following) return;
    // A tab that was killed while it held storage sends no notice when it lets go.
    this.look().catch(({ code }: ChatplanError) => code === "timeout" && this.follow());
  }

  hear(notice: TabNotice): void {
    if (notice.type === "activity") this.activity.hearTab(notice);
    else if (notice.type === "watching") this.activity.repeat();
    else if (notice.type === "written" || notice.type === "unsure") {
      this.replica.doubt();
      this.follow();
    } else {
      // What was erased in another tab must not stay in this one, watched or not.
      if (notice.type === "cleared") this.rest();
      else this.sync?.restart();
      this.#context.engine.forget(this.id);
      this.#forget();
      this.look().catch(() => {});
    }
  }

  /** The server goes first, so that a failure leaves the plan in both places. */
  delete(): Promise<void> {
    const { engine, post } = this.#context;
    const erase = async () => {
      await this.sync?.deleteOnServer();
      if (!(await this.#emptyIfSynced())) await this.replica.erase();
      post({ type: "deleted", chat: this.id });
      engine.forget(this.id);
      this.reset();
      this.#context.revised();
    };
    const resume = this.sync?.demand.pause();
    return this.#context.admit(erase, this.#calls).finally(resume);
  }

  /**
   * Has the engine empty a plan that has synced. That leaves the marker which deletes it again on a server
   * restored from a backup. It gives false for any other, and for one that cannot be read or written.
   */
  async #emptyIfSynced(): Promise<boolean> {
    if (!this.sync) return false;
    try {
      await this.replica.look();
      return Boolean(this.replica.mirror.head?.epoch) && (await this.#execute({ kind: "delete" })).result.ok;
    } catch {
      return false;
    }
  }

  /** Leaves the server, and stops the agent's lease, until the app next uses the plan. */
  rest(): void {
    this.activity.end();
    this.sync?.rest();
  }

  /** Storage no longer holds the plan. */
  reset(): void {
    if (this.replica.mirror.stamp !== undefined) this.replica.mirror.apply({ records: [] });
    this.#forget();
  }

  #forget(): void {
    this.#failure = undefined;
    this.#cleared = (this.#cleared ?? 0) + 1;
    this.activity.end();
    this.activity.forget();
    this.#publish();
  }

  get #following(): boolean {
    return this.watched || Boolean(this.sync?.running);
  }

  async #executeIfAdmitted(intent: Intent): Promise<Outcome> {
    if (this.sync) {
      if (this.replica.mirror.stamp === undefined) await this.#read();
      await this.sync.requireAccess();
    }
    return this.#execute(intent);
  }

  async #execute(intent: Intent): Promise<Outcome> {
    const { engine } = this.#context;
    try {
      let outcome: Outcome | undefined;
      while (!outcome) outcome = await this.replica.run(engine.running ?? (await engine.load()), intent);
      if (outcome.put || this.#failure?.error.code !== "quota") this.#failure = undefined;
      if (outcome.erased) this.activity.end();
      return outcome;
    } catch (cause) {
      const error = asChatplanError(cause, "engine", "The call failed");
      // A file that is too new says nothing about the plan.
      if (intent.kind !== "import" || error.code !== "outdated") this.#failure = { error, inCall: true };
      throw error;
    } finally {
      this.#publish();
    }
  }

  async #read(): Promise<void> {
    const { mirror } = this.replica;
    const { stamp } = mirror;
    try {
      await this.replica.look();
      if (isOfOlderFormat(mirror.head)) this.#upgrading ??= this.#upgrade();
      // A call can fail where reading works, so its failure stands until something has been written.
      if (!this.#failure?.inCall || (stamp ?? mirror.stamp) !== mirror.stamp) this.#failure = undefined;
    } catch (error) {
      this.#failure = { error: error as ChatplanError, inCall: false };
      throw error;
    } finally {
      this.#publish();
    }
  }

  /**
   * An older head does not say what is next, so the engine stores the plan anew. The plan shows meanwhile, and
   * a failure is left to the first call, which has a caller to tell.
   */
  async #upgrade(): Promise<void> {
    const work = async () => {
      await this.replica.run(await this.#context.engine.load(), { kind: "upgrade" });
      this.#publish();
    };
    await this.#context.admit(work).catch(() => {});
    this.#upgrading = undefined;
  }

  #announce(report: Report): void {
    if (this.#context.closed) return;
    this.#context.post({ type: "activity", chat: this.id, ...report });
    this.sync?.link.announce(report);
  }

  #publish(): void {
    if (!this.#context.closed) this.sync?.startOrStop();
    this.#context.pin(this.id, this.#following);
    const [version, status] = [this.replica.mirror.version, this.status()];
    if (version === this.#published[0] && status === this.#published[1]) return;
    this.#published = [version, status];
    this.#listeners.notify();
  }
}
