interface Slot<T> {
  readonly id: string;
  readonly rank: string;
  value: T;
  index: number;
}

/** Siblings are in order of rank, then of id, both by code unit. */
export const byRank = (a: { rank: string; id: string }, b: { rank: string; id: string }): number =>
  (a.rank === b.rank ? a.id < b.id : a.rank < b.rank) ? -1 : 1;

/** Values in rank order. Replacing one in its place costs no sorting, and reading then costs one copy. */
export class Ranked<T> {
  /** Made when first needed: most lists are filled by `add` and never change. */
  #index?: Map<string, Slot<T>>;
  /** It keeps its last order, so that the next sort has little to do. Dead slots stay until then. */
  #slots: Slot<T>[] = [];
  /** Absent while `#slots` needs sorting. */
  #values?: T[];
  #list?: readonly T[];

  get(id: string): T | undefined {
    return this.#byId.get(id)?.value;
  }

  /** For filling a new list: the id is not in it, and nothing has been set. */
  add(id: string, rank: string, value: T): void {
    this.#slots.push({ id, rank, value, index: 0 });
    this.#values = this.#list = undefined;
  }

  set(id: string, rank: string, value: T): void {
    const slot = this.#byId.get(id);
    if (slot?.rank === rank) {
      if (slot.value === value) return;
      slot.value = value;
      if (this.#values) this.#values[slot.index] = value;
      this.#list = undefined;
      return;
    }
    const fresh = { id, rank, value, index: 0 };
    this.#byId.set(id, fresh);
    this.#slots.push(fresh);
    this.#unsort();
  }

  delete(id: string): void {
    if (this.#byId.delete(id)) this.#unsort();
  }

  /** Frozen, and the same array until something changes. */
  list(): readonly T[] {
    this.#values ??= this.#sort();
    this.#list ??= Object.freeze(this.#values.slice());
    return this.#list;
  }

  get #byId(): Map<string, Slot<T>> {
    this.#index ??= new Map(this.#slots.map((slot) => [slot.id, slot]));
    return this.#index;
  }

  #unsort(): void {
    this.#values = this.#list = undefined;
    // Nobody may be reading, and dead slots must not pile up meanwhile.
    if (this.#slots.length > 2 * this.#byId.size) this.#sweep();
  }

  #sweep(): void {
    this.#slots = this.#slots.filter((slot) => this.#byId.get(slot.id) === slot);
  }

  #sort(): T[] {
    if (this.#index && this.#slots.length > this.#index.size) this.#sweep();
    return this.#slots.sort(byRank).map((slot, index) => {
      slot.index = index;
      return slot.value;
    });
  }
}
