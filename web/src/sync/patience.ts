const LEAST_MS = 10_000;
/** A frame has about 1 MB at most, which takes this long at 50 kbit/s. */
const MOST_MS = 160_000;
/** The most while not even a probe is answered, since the network is then more likely away than slow. */
const UNREACHABLE_MS = 20_000;
/** The next answer may take this many times as long as the last. */
const MARGIN = 3;

/** The token, the opening of a wire and a `ping` count as `hello`. */
export type Wait = "hello" | "push";

/**
 * How long a link waits for the server. Each kind of wait has its own, or the quick answer to a `hello` would keep
 * a large `push` from ever getting the time that it needs.
 */
export class Patience {
  readonly #milliseconds = { hello: LEAST_MS, push: LEAST_MS };

  allowedFor(wait: Wait): number {
    return this.#milliseconds[wait];
  }

  ranOut(wait: Wait): void {
    this.#set(wait, 2 * this.allowedFor(wait));
  }

  answered(wait: Wait, afterMs: number): void {
    this.#set(wait, MARGIN * afterMs);
  }

  /** The server gave no answer to a probe. */
  unreachable(): void {
    for (const wait of ["hello", "push"] as const)
      this.#set(wait, Math.min(this.allowedFor(wait), UNREACHABLE_MS));
  }

  #set(wait: Wait, milliseconds: number): void {
    this.#milliseconds[wait] = Math.min(Math.max(milliseconds, LEAST_MS), MOST_MS);
  }
}
