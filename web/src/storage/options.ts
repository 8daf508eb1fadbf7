import type { Store, TabNotice } from "./store.js";

/** Where plans are kept. Make one with `indexedDbStorage()` or `memoryStorage()`. */
export interface PlanStorage {
  readonly kind: "indexeddb" | "memory";
  /** @internal */
  readonly open: (hear: (notice: TabNotice) => void) => Store;
}

export interface IndexedDbOptions {
  /** The database's name, `"chatplan"` by default. Give each account its own. */
  readonly name?: string;
  /** `"strict"`, the default, survives a power cut. `"relaxed"` is faster and survives the browser's crash. */
  readonly durability?: "strict" | "relaxed";
}
