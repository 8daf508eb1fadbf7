import { RENEW_MS } from "../generated/limits.js";
import { Timer } from "./timer.js";

/** Says an activity again. It gives false once that is no longer needed. */
export type Renew = () => boolean;

/**
 * Renews leases on activity, one for each key. A renewal that has been stopped or replaced ends when its own
 * timer next fires, since one request of a Worker cannot touch another's timers.
 */
export class Renewer<Key> {
  readonly #running = new Map<Key, Renew>();

  /** Replaces whatever was renewing that key. */
  start(key: Key, renew: Renew): void {
    const timer = new Timer();
    const tick = () => {
      if (!this.runs(key, renew)) return;
      if (renew()) timer.set(RENEW_MS, tick);
      else this.stop(key);
    };
    this.#running.set(key, renew);
    timer.set(RENEW_MS, tick);
  }

  stop(key: Key): void {
    this.#running.delete(key);
  }

  runs(key: Key, renew: Renew | undefined): boolean {
    return renew !== undefined && this.#running.get(key) === renew;
  }
}
