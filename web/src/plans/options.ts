import type { PlanStorage } from "../storage/options.js";
import type { SyncOptions } from "../sync/options.js";
import { checkSyncOptions } from "../sync/server.js";

export interface PlansOptions {
  /**
   * The id of the user who is signed in. Each account has its own plans in the browser. With `sync` it is
   * required, unless `storage` is given.
   */
  readonly account?: string | number;
  /** `indexedDbStorage()` by default. */
  readonly storage?: PlanStorage;
  /** The engine. By default, plan.wasm beside the script. */
  readonly wasm?: string | URL | ArrayBuffer | ArrayBufferView | WebAssembly.Module;
  /** Keeps plans in step with a server. */
  readonly sync?: SyncOptions;
}

/** Throws a `TypeError`. */
export function checkOptions({ account, storage, sync }: PlansOptions): void {
  const isId = (typeof account === "string" && account !== "") || Number.isFinite(account);
  if (account !== undefined && !isId) {
    throw new TypeError(
      "`account` is the id of the user who is signed in: a number, or text that is not empty.",
    );
  }
  if (!sync) return;
  checkSyncOptions(sync);
  if (account === undefined && !storage) {
    throw new TypeError(
      "`sync` needs an `account`, so that one user's plans never reach the next: pass `account: user.id`. " +
        "An app with no accounts passes `storage: indexedDbStorage()`.",
    );
  }
}
