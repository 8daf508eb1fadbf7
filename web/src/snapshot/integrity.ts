import type { NodeRecord, RefusedRecord, StoredRecord } from "../generated/records.js";
import { type Changes, damaged, NODE, REFUSED } from "../storage/stored-plan.js";

const STATUSES: readonly unknown[] = ["pending", "in_progress", "done"];

/** Records of the two kinds that a page shows. */
export interface Shown {
  readonly nodes: readonly NodeRecord[];
  readonly refusals: readonly RefusedRecord[];
}

type Held = Record<keyof Shown, ReadonlyMap<string, StoredRecord>>;

/**
 * Sorts the records by kind. Throws `damaged` unless `changes`, laid over what is `held`, make a plan that its
 * head describes.
 */
export function checkIntegrity(changes: Changes, held: Held): Shown {
  const { head, since, records } = changes;
  const nodes: NodeRecord[] = [];
  const refusals: RefusedRecord[] = [];
  records.forEach((record) => {
    if (!record.key.startsWith(NODE)) {
      if (record.key.startsWith(REFUSED)) refusals.push(record as RefusedRecord);
    } else if (isNode(record as NodeRecord)) nodes.push(record as NodeRecord);
    else throw damaged(`the record ${record.key} cannot be read`);
  });
  if (since === undefined) checkGroups(nodes);
  checkCount(NODE, countAfter(changes, nodes, held.nodes), head?.nodes);
  checkCount(REFUSED, countAfter(changes, refusals, held.refusals), head?.refused);
  return { nodes, refusals };
}

function countAfter({ since, deleted = [] }: Changes, written: readonly StoredRecord[], held: Held["nodes"]) {
  if (since === undefined) return written.length;
  const added = written.filter(({ key }) => !held.has(key));
  return held.size + added.length - deleted.filter((key) => held.has(key)).length;
}

function checkCount(prefix: string, count: number, promised = 0): void {
  if (count !== promised) throw damaged(`it has ${count} ${prefix} records, not ${promised}`);
}

/** A step whose group is unknown would vanish without a word. */
function checkGroups(nodes: readonly NodeRecord[]): void {
  const groups = new Set(nodes.filter(({ kind }) => kind === "group").map(({ id }) => id));
  const stray = nodes.find((node) => node.kind === "step" && !node.removal && !groups.has(node.group ?? ""));
  if (stray) throw damaged(`the record ${stray.key} has no group`);
}

function isNode(node: NodeRecord): boolean {
  if (node.key !== NODE + node.id || typeof node.title !== "string" || typeof node.rank !== "string") {
    return false;
  }
  if (node.kind === "group") return true;
  const isOfTask = node.kind === (node.drop ? "dropped" : "step");
  const placed = node.kind === "own" ? !node.group : isOfTask && typeof node.group === "string";
  return (
    placed && STATUSES.includes(node.status) && allHave(node.links, "title") && allHave(node.work, "tool")
  );
}

const allHave = (list: unknown, text: string) =>
  !list || (Array.isArray(list) && list.every((entry) => typeof entry?.[text] === "string"));
