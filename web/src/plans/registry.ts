/** The app often writes `plans.get(id)` anew, and should find the plans it has just used still loaded. */
const RECENT = 16;

/**
 * One value for each id. A value lives while anything refers to it, while it is pinned, or while it is among
 * the last few asked for. After that nobody can tell a new one from it, so memory stays level.
 */
export class Registry<T extends object> {
  readonly #all = new Map<string, WeakRef<T>>();
  readonly #recent = new Set<T>();
  readonly #pinned = new Set<T>();
  readonly #create: (id: string) => T;
  readonly #collected = new FinalizationRegistry<string>((id) => {
    if (!this.find(id)) this.#all.delete(id);
  });

  constructor(create: (id: string) => T) {
    this.#create = create;
  }

  get latest(): T | undefined {
    return [...this.#recent].at(-1);
  }

  find(id: string): T | undefined {
    return this.#all.get(id)?.deref();
  }

  /** For work in the background, which must not count as the app's asking. */
  borrow(id: string): T {
    return this.find(id) ?? this.#add(id);
  }

  get(id: string): T {
    const value = this.borrow(id);
    this.#recent.delete(value);
    this.#recent.add(value);
    if (this.#recent.size > RECENT) this.#recent.delete(this.#recent.values().next().value as T);
    return value;
  }

  values(): T[] {
    return [...this.#all.values()].flatMap((reference) => reference.deref() ?? []);
  }

  pin(id: string, pinned: boolean): void {
    const value = this.find(id);
    if (value) pinned ? this.#pinned.add(value) : this.#pinned.delete(value);
  }

  #add(id: string): T {
    const value = this.#create(id);
    this.#all.set(id, new WeakRef(value));
    this.#collected.register(value, id);
    return value;
  }
}
