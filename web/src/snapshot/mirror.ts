import type { Head, NodeRecord, RefusedRecord, StoredRecord } from "../generated/records.js";
import type { RefusedChange, Removed, Role, Snapshot } from "../model/types.js";
import { type Changes, NODE, REFUSED } from "../storage/stored-plan.js";
import { upgradeHead } from "../storage/upgrade.js";
import { checkIntegrity } from "./integrity.js";
import { alike } from "./item.js";
import { Tree } from "./tree.js";

/** The records that a page needs to show a plan. */
export const SHOWN = [NODE, REFUSED];

export const NONE: readonly never[] = Object.freeze([]);

/** What this page knows of a stored plan. It takes only committed records, and needs no engine. */
export class Mirror {
  /** Absent until something was read, and empty while nothing is stored. */
  stamp?: string;
  head?: Head;
  refused: readonly RefusedChange[] = NONE;
  /** The record's number of each change that `refused` has held. */
  readonly numbers = new WeakMap<RefusedChange, number>();
  /** The same array until it changes. */
  roles?: readonly Role[];
  /** As `denied` in the head's row. */
  denied = false;
  /** Grows whenever `snapshot()`, `removed()` or `dropped()` may have changed. */
  version = 0;

  readonly #nodes = new Map<string, NodeRecord>();
  readonly #refusals = new Map<string, RefusedRecord>();
  readonly #tree = new Tree();
  #snapshot?: Snapshot;

  snapshot(): Snapshot {
    const [revision, groups, todos] = [this.head?.revision ?? 0, this.#tree.groups(), this.#tree.todos()];
    const old = this.#snapshot;
    if (old?.revision === revision && old.groups === groups && old.todos === todos) return old;
    this.#snapshot = Object.freeze({ revision, groups, todos });
    return this.#snapshot;
  }

  removed(): readonly Removed[] {
    return this.#tree.removed();
  }

  dropped(): readonly Removed[] {
    return this.#tree.dropped();
  }

  /** `changes.since`, if given, must be this mirror's stamp. Damage throws before anything changes. */
  apply(changes: Changes): void {
    const { nodes, refusals } = checkIntegrity(changes, { nodes: this.#nodes, refusals: this.#refusals });
    const { since, records } = changes;
    const head = changes.head && upgradeHead(changes.head);
    const gone = since === undefined ? this.#keysBeyond(records) : (changes.deleted ?? []);
    for (const key of gone) this.#setNode(key, undefined);
    if (this.stamp === undefined) this.#fill(nodes);
    else for (const node of nodes) this.#setNode(node.key, node);
    const dropped = gone.filter((key) => this.#refusals.delete(key));
    for (const refusal of refusals) this.#refusals.set(refusal.key, refusal);
    if (dropped.length + refusals.length > 0) this.#listRefused();
    if (head?.revision !== this.head?.revision) this.version++;
    if (!alike(head?.roles, this.roles)) this.roles = head?.roles && Object.freeze([...head.roles] as Role[]);
    this.head = head;
    this.stamp = head?.stamp ?? "";
  }

  #keysBeyond(records: readonly StoredRecord[]): string[] {
    const held = [...this.#nodes.keys(), ...this.#refusals.keys()];
    const kept = new Set(held.length > 0 ? records.map(({ key }) => key) : []);
    return held.filter((key) => !kept.has(key));
  }

  /** The first read, which the user is waiting for. */
  #fill(nodes: readonly NodeRecord[]): void {
    nodes.forEach((node) => void this.#nodes.set(node.key, node));
    this.#tree.fill(nodes);
    this.version += nodes.length;
  }

  #setNode(key: string, node: NodeRecord | undefined): void {
    const old = this.#nodes.get(key);
    if (old ? alike(old, node) : !node) return;
    node ? this.#nodes.set(key, node) : this.#nodes.delete(key);
    this.#tree.replace(old, node);
    this.version++;
  }

  #listRefused(): void {
    const listed = new Map(this.refused.map((change) => [this.numbers.get(change), change]));
    const refused = [...this.#refusals.values()]
      .filter(({ dismissed }) => !dismissed)
      .sort((a, b) => a.n - b.n)
      .map((record) => this.#toChange(record, listed.get(record.n)));
    const same = refused.length === this.refused.length && refused.every((c, at) => c === this.refused[at]);
    if (!same) this.refused = Object.freeze(refused);
  }

  /** A change that is listed already keeps its identity. */
  #toChange(record: RefusedRecord, old?: RefusedChange): RefusedChange {
    const { n, code, message, id, title, note, kept, lost, group, after } = record;
    const change = {
      code,
      message,
      ...(id && { id }),
      ...(title && { title }),
      ...(note && { note }),
      ...(kept && { kept }),
      ...(lost && { lost: Object.freeze(lost) }),
      ...(group && { group }),
      ...(after && { after }),
    };
    if (old && alike(old, change)) return old;
    this.numbers.set(change, n);
    return Object.freeze(change);
  }
}
