import type { ItemRecord } from "../generated/records.js";
import type { Removed } from "../model/types.js";
import { toItem } from "./item.js";
import { byRank } from "./ranked.js";

/** Newest first. The steps that went with a group's last removal are one entry, as its id restores them. */
export function listRemoved(
  records: Iterable<ItemRecord>,
  titleOf: (group: string) => string,
): readonly Removed[] {
  const entries = new Map<string, ItemRecord[]>();
  for (const record of [...records].sort((a, b) => Number(b.removal) - Number(a.removal) || byRank(a, b))) {
    const { group = "", withGroup, removal } = record;
    const id = withGroup && (entries.get(group)?.[0] ?? record).removal === removal ? group : record.id;
    entries.get(id)?.push(record) ?? entries.set(id, [record]);
  }
  const removed = [...entries].map(([id, members]): Removed => {
    const [{ title, group }] = members as [ItemRecord];
    if (id !== group) return { id, title, ...(group && { group: titleOf(group) }) };
    return { id, title: titleOf(id), todos: Object.freeze(members.sort(byRank).map((step) => toItem(step))) };
  });
  return Object.freeze(removed.map((entry) => Object.freeze(entry)));
}
