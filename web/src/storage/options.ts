import type { Store, TabNotice } from "./store.js";

/** Where plans are kept. Make one with `indexedDbStorage()` or `memoryStorage()`. */
export interface PlanStorage {
  readonly kind: "indexeddb" | "memory";
  /**
   * Each account has plans and notices of its own, and so has no account.
   * @internal
   */
  readonly open: (hear: (notice: TabNotice) => void, account?: string) => Store;
}

export interface IndexedDbOptions {
  /** The database's name, `"chatplan"` by default. An account's has this name, a slash and the account. */
  readonly name?: string;
  /** `"strict"`, the default, survives a power cut. `"relaxed"` is faster and survives the browser's crash. */
  readonly durability?: "strict" | "relaxed";
}
