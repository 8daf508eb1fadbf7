import type { Engine } from "../engine/engine.js";
import type { EngineLoader } from "../engine/loader.js";
import type { Store, TabNotice } from "../storage/store.js";
import type { SyncServer } from "../sync/options.js";
import type { Queue } from "../timing/queue.js";

/** What the chats of one `Plans` share. */
export interface Context {
  readonly engine: EngineLoader;
  readonly sync?: SyncServer;
  readonly closed: boolean;
  /** Opens the storage at first use. */
  readonly store: () => Store;
  /** Tells the other tabs, and the list of plans. Every write must be followed by one. */
  readonly post: (notice: TabNotice) => void;
  /** Runs work after any earlier `clear` and before any later one, in its turn if it has a `line`. */
  admit<T>(work: () => Promise<T>, line?: Queue): Promise<T>;
  /** The engine, with the code of an ordinary change compiled. */
  rehearsed(): Promise<Engine>;
  /** Keeps a chat in memory even if the app holds no reference to its plan. */
  pin(chatId: string, pinned: boolean): void;
  /** Moves the chat's plan from the database that all accounts share, if it is this account's. It never rejects. */
  claim(chatId: string): Promise<unknown>;
  /** A plan visibly changed. */
  revised(): void;
  /** The user made an edit in this page. */
  edited(): void;
}
