import { ChatplanError } from "../model/error.js";

/** One pending background action. It does not keep Node running. */
export class Timer {
  #id?: ReturnType<typeof setTimeout>;

  get pending(): boolean {
    return this.#id !== undefined;
  }

  /** Replaces the action that was pending. */
  set(milliseconds: number, action: () => void): void {
    this.clear();
    this.#id = setTimeout(() => {
      this.#id = undefined;
      action();
    }, milliseconds);
    (this.#id as { unref?: () => void }).unref?.();
  }

  clear(): void {
    if (this.#id !== undefined) clearTimeout(this.#id);
    this.#id = undefined;
  }
}

/** Rejects with `timeout`, and aborts the signal, when `work` takes too long. */
export function within<T>(milliseconds: number, what: string, work: (signal: AbortSignal) => Promise<T>) {
  return new Promise<T>((resolve, reject) => {
    const controller = new AbortController();
    const timer = setTimeout(() => {
      reject(new ChatplanError("timeout", `${what} took more than ${milliseconds / 1000} seconds.`));
      controller.abort();
    }, milliseconds);
    work(controller.signal)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}
