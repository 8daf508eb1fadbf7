import type { Report } from "../model/activity.js";

/** Keeps text under a chat and a key. It knows nothing of plans. */
export interface Store {
  /**
   * Runs `work` alone against every other writer, in any tab. Resolves once its write is durable; if it
   * rejects, with a `ChatplanError`, nothing was written, unless a `timeout` says otherwise.
   * `work` may await only its transaction: IndexedDB commits one that is left idle.
   */
  transact<T>(mode: IDBTransactionMode, work: (transaction: Transaction) => Promise<T>): Promise<T>;
  /** Deletes everything, even what cannot be read. */
  clear(): Promise<void>;
  /** Tells the other users of this storage. Delivery is not certain. */
  post(notice: TabNotice): void;
  close(): void;
}

/** Of the keys that have a prefix, those that go on with `from` or later, and before `to`. */
export type Span = readonly [from: string, to: string];

/** Keys are printable ASCII, so this is all of them. */
export const WHOLE: Span = ["", "\x7f"];

/** What is read is `unknown`, since anything may have happened to it. Writes come after every read was made. */
export interface Transaction {
  head(chat: string): Promise<unknown>;
  heads(): Promise<[chat: string, head: unknown][]>;
  record(chat: string, key: string): Promise<unknown>;
  /** The chat's records whose keys start with `prefix`, in no certain order. */
  records(chat: string, prefix: string, span?: Span): Promise<unknown[]>;
  /** A record with no text is deleted. */
  write(chat: string, head: string, records: ReadonlyMap<string, string | undefined>): void;
  erase(chat: string): void;
}

/** Apart from activity, a notice only says "look again": storage is the truth. */
export type TabNotice =
  | { type: "written"; chat: string; revised: boolean }
  | { type: "deleted"; chat: string }
  | { type: "cleared" }
  /** Anything may have changed. */
  | { type: "unsure" }
  | ({ type: "activity"; chat: string } & Report)
  /** Asks the tab where the agent runs to repeat its activity. */
  | { type: "watching"; chat: string };
