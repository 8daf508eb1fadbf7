import type { Head } from "../generated/records.js";
import { Timer } from "../timing/timer.js";

/** Changes are usually on the server at once. One that has waited this long is worth telling of. */
const OVERDUE_MS = 3000;

/** Times each unsent change by itself, since in a steady stream some change is always on its way. */
export class Backlog {
  /** Some change has waited too long for the server. */
  overdue = false;

  readonly #timer = new Timer();
  readonly #onOverdue: () => void;
  /** The numbers of the unsent changes, oldest first, and when each falls due. */
  #waiting: { seq: number; dueAt: number }[] = [];
  #newest = 0;

  constructor(onOverdue: () => void) {
    this.#onOverdue = onOverdue;
  }

  /** Call it whenever the head may have changed. */
  follow({ seq = 0, acked = 0 }: Partial<Head> = {}): void {
    const now = performance.now();
    const startedAgain = seq < this.#newest;
    if (startedAgain) this.#waiting = [];
    if (startedAgain || seq > this.#newest) this.#waiting.push({ seq, dueAt: now + OVERDUE_MS });
    this.#newest = seq;
    while (this.#waiting[0] && this.#waiting[0].seq <= acked) this.#waiting.shift();
    const [oldest] = this.#waiting;
    this.overdue = oldest !== undefined && oldest.dueAt <= now;
    if (oldest && !this.overdue) this.#timer.set(oldest.dueAt - now, this.#onOverdue);
    else this.#timer.clear();
  }
}
