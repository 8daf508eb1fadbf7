import type { ItemRecord } from "../generated/records.js";
import type { Removed } from "../model/types.js";

/** Newest first. `titleOf` gives nothing for a group that has no record. */
export function listDropped(
  traces: Iterable<ItemRecord>,
  titleOf: (group: string) => string | undefined,
): readonly Removed[] {
  const dropped = [...traces]
    .sort((a, b) => Number(b.drop) - Number(a.drop))
    .map(({ step = "", title, group = "", task }) => ({ id: step, title, group: titleOf(group) ?? task }));
  return Object.freeze(dropped.map((entry) => Object.freeze(entry)));
}
