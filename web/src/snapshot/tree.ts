import type { GroupRecord, ItemRecord, NodeRecord } from "../generated/records.js";
import type { Group, Item, ItemStatus, Removed } from "../model/types.js";
import { listDropped } from "./dropped.js";
import { alike, toItem } from "./item.js";
import { Ranked } from "./ranked.js";
import { listRemoved } from "./removed.js";

/** A group's steps, or the user's lane. A step may arrive before its group's record. */
interface Lane {
  record?: GroupRecord;
  readonly items: Ranked<Item>;
  readonly counts: Record<ItemStatus, number>;
}

const USER_LANE = "";

/** Arranges nodes into groups and items. Work is done for what changed, and only when it is read. */
export class Tree {
  readonly #lanes = new Map<string, Lane>();
  readonly #touched = new Set<string>();
  readonly #groups = new Ranked<Group>();
  readonly #removals = new Map<string, ItemRecord>();
  #removed?: readonly Removed[];
  readonly #traces = new Map<string, ItemRecord>();
  #dropped: readonly Removed[] = Object.freeze([]);
  #droppedMayDiffer = true;

  /** The same as `replace` for each, in a fraction of the time. The tree must be new. */
  fill(nodes: readonly NodeRecord[]): void {
    this.#droppedMayDiffer = true;
    nodes.forEach((node) => {
      if (node.kind === "group") this.#touch(node.id).record = node;
      else if (node.removal || node.drop) this.#enter(node);
      else {
        const { items, counts } = this.#lane(node.group ?? USER_LANE);
        counts[node.status]++;
        items.add(node.id, node.rank, toItem(node));
      }
    });
  }

  /** Either may be absent. */
  replace(old: NodeRecord | undefined, node: NodeRecord | undefined): void {
    const kind = (old ?? node)?.kind;
    if (kind === "dropped" || kind === "group") this.#droppedMayDiffer = true;
    if (old?.kind === "group") this.#setGroup(old.id, undefined);
    else if (old) this.#leave(old, node?.kind === "group" ? undefined : node);
    if (node?.kind === "group") this.#setGroup(node.id, node);
    else if (node) this.#enter(node);
  }

  groups(): readonly Group[] {
    for (const id of this.#touched) if (id !== USER_LANE) this.#rebuild(id);
    this.#touched.clear();
    return this.#groups.list();
  }

  todos(): readonly Item[] {
    return this.#lane(USER_LANE).items.list();
  }

  removed(): readonly Removed[] {
    this.#removed ??= listRemoved(this.#removals.values(), (id) => this.#lanes.get(id)?.record?.title ?? "");
    return this.#removed;
  }

  dropped(): readonly Removed[] {
    if (this.#droppedMayDiffer) {
      const dropped = listDropped(this.#traces.values(), (id) => this.#lanes.get(id)?.record?.title);
      if (!alike(dropped, this.#dropped)) this.#dropped = dropped;
      this.#droppedMayDiffer = false;
    }
    return this.#dropped;
  }

  #lane(id: string): Lane {
    let lane = this.#lanes.get(id);
    if (!lane) {
      lane = { items: new Ranked(), counts: { pending: 0, in_progress: 0, done: 0 } };
      this.#lanes.set(id, lane);
    }
    return lane;
  }

  #touch(id = USER_LANE): Lane {
    this.#touched.add(id);
    return this.#lane(id);
  }

  #setGroup(id: string, record: GroupRecord | undefined): void {
    this.#touch(id).record = record;
    if (this.#removed?.length && [...this.#removals.values()].some(({ group }) => group === id)) {
      this.#removed = undefined;
    }
  }

  #leave(old: ItemRecord, next: ItemRecord | undefined): void {
    if (old.drop) {
      this.#traces.delete(old.id);
      return;
    }
    if (old.removal) {
      this.#removals.delete(old.id);
      this.#removed = undefined;
      return;
    }
    const lane = this.#touch(old.group);
    lane.counts[old.status]--;
    if (!next || next.removal || next.group !== old.group) lane.items.delete(old.id);
  }

  #enter(record: ItemRecord): void {
    if (record.drop) {
      if (!record.unlisted) this.#traces.set(record.id, record);
      return;
    }
    if (record.removal) {
      if (!record.unlisted) this.#removals.set(record.id, record);
      this.#removed = undefined;
      return;
    }
    const { items, counts } = this.#touch(record.group);
    counts[record.status]++;
    items.set(record.id, record.rank, toItem(record, items.get(record.id)));
  }

  #rebuild(id: string): void {
    const { record, items, counts } = this.#lane(id);
    const todos = items.list();
    if (!record && todos.length === 0) this.#lanes.delete(id);
    if (!record || todos.length === 0) {
      this.#groups.delete(id);
      return;
    }
    const { title, rank, pinned, held } = record;
    const status = counts.in_progress ? "active" : counts.pending ? "pending" : "done";
    const old = this.#groups.get(id);
    const same = old?.todos === todos && old.title === title && old.pinned === pinned && old.held === held;
    const group: Group = { id, title, status, todos };
    if (pinned || held) Object.assign(group, pinned && { pinned }, held && { held });
    this.#groups.set(id, rank, same ? old : Object.freeze(group));
  }
}
