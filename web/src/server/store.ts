/** One piece of a plan: a short ASCII key, and JSON text that a store keeps as it is. */
export interface StoreRecord {
  readonly key: string;
  readonly value: string;
}

/** What one command did to a chat. No key is in it twice. */
export interface StoreChange {
  /** The head that the command saw. Absent for a chat with nothing stored. */
  readonly oldHead?: string;
  /** Goes under the key `head`. */
  readonly newHead: string;
  /** The other records. */
  readonly put: readonly StoreRecord[];
  readonly delete: readonly string[];
  /** The chat is being deleted. A store that can should keep no trace of the old values. */
  readonly erases?: boolean;
}

/**
 * What a server needs of a database. A plan is a set of records. One of them, the head, is different after
 * every change, so comparing it is all the locking that a store needs. Methods are called concurrently.
 * `storeTests` checks all of this.
 */
export interface PlanStore {
  /** The value under the key `head`, if there is one. */
  head(chatId: string): Promise<string | undefined>;
  /** All of the chat's records as of one moment, the head too, in any order. */
  load(chatId: string): Promise<readonly StoreRecord[]>;
  /**
   * Applies the whole change or none of it, and gives true once it is durable. Gives false, with nothing
   * changed, if the stored head is not `change.oldHead`.
   */
  save(chatId: string, change: StoreChange): Promise<boolean>;
  /**
   * Those of the named records that exist, as of one moment, in any order. The keys are distinct, may include
   * `head`, and may be as many as 20,000. Without it, a process that is behind loads the whole chat.
   */
  read?(chatId: string, keys: readonly string[]): Promise<readonly StoreRecord[]>;
  /** The keys of all of the chat's records, the head's too, in any order. Without it, a delete loads the chat. */
  keys?(chatId: string): Promise<readonly string[]>;
  /** Without it, only the pages that reach an agent's own process see what it is doing. */
  readonly leases?: LeaseStore;
}

/** What one agent of a chat is doing. */
export interface Lease {
  /** Its name, or "" for the lead. */
  readonly agent: string;
  readonly activity: "working" | "waiting";
  /** Milliseconds since 1970. */
  readonly expires: number;
}

/** Keeps one lease for each chat and agent. It need not look at `expires`: the server removes what lapsed. */
export interface LeaseStore {
  list(chatId: string): Promise<readonly Lease[]>;
  put(chatId: string, lease: Lease): Promise<void>;
  remove(chatId: string, agent: string): Promise<void>;
}

export const HEAD = "head";
