import type { PlanStorage } from "../storage/options.js";
import type { SyncOptions } from "../sync/options.js";

export interface PlansOptions {
  /** `indexedDbStorage()` by default. */
  readonly storage?: PlanStorage;
  /** The engine. By default, plan.wasm beside the script. */
  readonly wasm?: string | URL | ArrayBuffer | ArrayBufferView | WebAssembly.Module;
  /** Keeps plans in step with a server. */
  readonly sync?: SyncOptions;
}
