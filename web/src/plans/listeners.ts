/** Subscribers. One that throws is reported, and stops neither the others nor the call that notified it. */
export class Listeners {
  readonly #all = new Set<{ listener: () => void }>();

  get size(): number {
    return this.#all.size;
  }

  /** Returns the function that undoes it. A function added twice is called twice. */
  add(listener: () => void): () => void {
    const entry = { listener };
    this.#all.add(entry);
    return () => void this.#all.delete(entry);
  }

  notify(): void {
    for (const entry of [...this.#all]) {
      try {
        if (this.#all.has(entry)) entry.listener.call(undefined);
      } catch (error) {
        (globalThis.reportError ?? console.error)(error);
      }
    }
  }
}
