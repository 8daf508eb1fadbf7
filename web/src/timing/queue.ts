import type { ChatplanError } from "../model/error.js";

/** Runs jobs one at a time, in the order given. */
export class Queue {
  #tail: Promise<unknown> = Promise.resolve();
  #lastTimeout?: ChatplanError;

  /** When a job times out, those waiting behind it fail with it, and do not each wait as long again. */
  run<T>(job: () => Promise<T>): Promise<T> {
    const seen = this.#lastTimeout;
    const result = this.#tail.then(() =>
      this.#lastTimeout === seen ? job() : Promise.reject(this.#lastTimeout),
    );
    this.#tail = result.then(
      () => {},
      (error?: ChatplanError) => {
        if (error?.code === "timeout") this.#lastTimeout = error;
      },
    );
    return result;
  }
}
