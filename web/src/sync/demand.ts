import { Timer } from "../timing/timer.js";

/** A socket stays open this long after the last use, so that an agent's calls share one. */
const LINGER_MS = 30_000;

/** Decides whether a plan should hold a socket. */
export class Demand {
  readonly #linger = new Timer();
  readonly #onChange: () => void;
  #usedAt = 0;
  #resting = false;
  #pauses = 0;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** `needed`: the plan has a subscriber, unsent changes or an agent at work. */
  wanted(needed: boolean): boolean {
    return !this.#resting && this.#pauses === 0 && (needed || this.#linger.pending);
  }

  /** The app used the plan. */
  use(): void {
    this.#resting = false;
    this.#usedAt = performance.now();
    if (!this.#linger.pending) this.#wait(LINGER_MS);
  }

  /** From now on it is wanted only while it is needed, or used again. */
  stopLingering(): void {
    this.#linger.clear();
  }

  /** After logging out, nothing is fetched again until the app next uses the plan. */
  rest(): void {
    this.#resting = true;
    this.#linger.clear();
    this.#onChange();
  }

  /** No socket until the function returned is called. */
  pause(): () => void {
    this.#pauses++;
    this.#onChange();
    return () => {
      this.#pauses--;
      this.#onChange();
    };
  }

  #wait(milliseconds: number): void {
    const usedAt = this.#usedAt;
    this.#linger.set(milliseconds, () => {
      if (this.#usedAt === usedAt) this.#onChange();
      else this.#wait(this.#usedAt + LINGER_MS - performance.now());
    });
  }
}
