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

  keys(): Key[] {
    return [...this.#running.keys()];
  }

  runs(key: Key, renew: Renew | undefined): boolean {
    return renew !== undefined && this.#running.get(key) === renew;
  }
}

/** A `Renewer` for the agents of many chats. `agent` is absent for the lead. */
export class AgentsRenewer {
  readonly #renewer = new Renewer<string>();

  start(chat: string, agent: string | undefined, renew: Renew): void {
    this.#renewer.start(JSON.stringify([chat, agent]), renew);
  }

  stop(chat: string, agent: string | undefined): void {
    this.#renewer.stop(JSON.stringify([chat, agent]));
  }

  runs(chat: string, agent: string | undefined, renew: Renew | undefined): boolean {
    return this.#renewer.runs(JSON.stringify([chat, agent]), renew);
  }

  /** For a chat that has been deleted. */
  stopChat(chat: string): void {
    for (const key of this.#renewer.keys()) if (JSON.parse(key)[0] === chat) this.#renewer.stop(key);
  }
}
