import type { Engine } from "../engine/engine.js";
import type { EngineLoader } from "../engine/loader.js";
import type { Store } from "../storage/store.js";
import type { SyncServer } from "../sync/options.js";
import type { Queue } from "../timing/queue.js";
import type { Chat } from "./chat.js";
import type { Leftovers } from "./leftovers.js";

/** What the chats of one `Plans` share. */
export interface Context {
  readonly engine: EngineLoader;
  readonly sync?: SyncServer;
  /** Present with an account that syncs. */
  readonly leftovers?: Leftovers;
  readonly closed: boolean;
  /** Opens the storage at first use. */
  readonly store: () => Store;
  readonly chatOf: (chatId: string) => Chat;
  /** Runs work after any earlier `clear` and before any later one, in its turn if it has a `line`. */
  admit<T>(work: () => Promise<T>, line?: Queue): Promise<T>;
  /** The engine, with the code of an ordinary change compiled. */
  rehearsed(): Promise<Engine>;
  /** Keeps a chat in memory even if the app holds no reference to its plan. */
  pin(chat: Chat, pinned: boolean): void;
  /** A plan visibly changed. */
  revised(): void;
  /** The user made an edit in this page. */
  edited(): void;
}
