import { ChatplanError } from "../model/error.js";
import type { SyncState } from "../model/types.js";
import { Backlog } from "../sync/backlog.js";
import type { Finding, Peer } from "../sync/conversation.js";
import { Demand } from "../sync/demand.js";
import { Link } from "../sync/link.js";
import type { SyncServer } from "../sync/options.js";
import { pauseFor } from "../sync/pace.js";
import { deleteOnServer, prepareWire } from "../sync/server.js";
import { Access } from "./access.js";
import type { SyncedChat } from "./synced-chat.js";

/** Joins one chat to its link, and starts and stops the link as demand comes and goes. */
export class ChatSync {
  readonly link: Link;
  readonly demand: Demand;
  readonly access: Access;
  readonly backlog: Backlog;
  readonly #chat: SyncedChat;
  readonly #options: SyncServer;
  /** The last sign of life, and what the plan was then. */
  #stirred = { at: 0, version: 0, activity: "idle" };

  /** `prepare` runs before each connection. */
  constructor(chat: SyncedChat, options: SyncServer, prepare: () => Promise<unknown>, onChange: () => void) {
    this.#chat = chat;
    this.#options = options;
    this.access = new Access(chat, options, () => {
      this.link.deleted = true;
      onChange();
    });
    this.link = new Link(this.#peer(prepare), onChange);
    this.demand = new Demand(onChange);
    this.backlog = new Backlog(onChange);
  }

  get state(): SyncState {
    return this.link.deleted ? "deleted" : this.link.state;
  }

  get running(): boolean {
    return this.link.state !== "off";
  }

  /** Call it after anything changed. It calls `onChange` in turn if the link starts or stops. */
  startOrStop(): void {
    const { head, version } = this.#chat.replica.mirror;
    if (version !== this.#stirred.version || this.#chat.activity.shown !== this.#stirred.activity)
      this.#stir();
    this.backlog.follow(head);
    if (head?.updatedAt) this.link.deleted = false;
    const needed = this.#chat.watched || Boolean(head?.unsent) || this.#chat.activity.own !== "idle";
    if (this.demand.wanted(needed)) this.link.start();
    else {
      this.access.denied = undefined;
      this.link.stop();
    }
  }

  /** The app used the plan. */
  use(): void {
    this.#stir();
    this.demand.use();
  }

  /** Rejects with `denied` while the server does not let this account in. */
  async requireAccess(): Promise<void> {
    if (!this.access.shutOut) return;
    await this.access.require();
    this.link.nudge();
  }

  /** The user is at the page. */
  touch(): void {
    if (!this.#chat.watched || !this.running) return;
    this.#stir();
    this.link.start();
  }

  /** Storage no longer holds what the server was told, so the link stops. The next `startOrStop` starts it. */
  restart(): void {
    this.link.stop();
  }

  rest(): void {
    this.link.deleted = false;
    this.demand.rest();
  }

  /** A plan that could not be deleted here is not deleted there either. */
  async deleteOnServer(): Promise<void> {
    await this.#chat.replica.erase({ dryRun: true });
    try {
      await deleteOnServer(this.#options, this.#chat.id);
    } catch (error) {
      // The app's own route may have come first, and then the app no longer knows the chat.
      if ((error as ChatplanError).code !== "denied") throw error;
      await this.#chat.replica.look().catch(() => {});
      if (!(await this.access.isGone())) throw error;
    }
  }

  #peer(prepare: () => Promise<unknown>): Peer {
    const chat = this.#chat;
    return {
      prepare: async () => {
        await prepare();
        return prepareWire(this.#options, chat.id);
      },
      async run(kind, frame = "") {
        const { result, output } = await chat.run(kind === "receive" ? { kind, args: frame } : { kind });
        if (!result.ok) throw new ChatplanError("unavailable", `Sync failed: ${result.error.message}`);
        return output;
      },
      inquire: (denied) => this.#inquire(denied),
      admitted: () => this.access.hear(false),
      unsent: () => chat.replica.mirror.head?.unsent ?? 0,
      hearActivity: (word) => chat.activity.hearServer(word),
      pause: () => this.#pause(),
    };
  }

  async #inquire(denied: boolean): Promise<Finding | undefined> {
    await this.#chat.look().catch(() => {});
    const verdict = await this.access.ask(this.#chat.replica.mirror.head);
    if (!verdict && denied) this.access.hear(true);
    return verdict?.type === "known" || verdict?.type === "unknown" ? "admitted" : verdict?.type;
  }

  #stir(): void {
    const { replica, activity } = this.#chat;
    this.#stirred = { at: performance.now(), version: replica.mirror.version, activity: activity.shown };
  }

  #pause(): number {
    const { own, shown } = this.#chat.activity;
    return pauseFor({
      worksHere: own === "working",
      activity: shown,
      hidden: globalThis.document?.hidden === true,
      watched: this.#chat.watched,
      quietMs: performance.now() - this.#stirred.at,
    });
  }
}
