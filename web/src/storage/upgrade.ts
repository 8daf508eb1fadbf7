import { RECORD_FORMAT } from "../generated/formats.js";
import type { StoredRecord } from "../generated/records.js";

/**
 * The way from a format to the next, for the records that the page draws without the engine. A format that
 * only adds members needs none. One that has a step in plan/internal/record needs its like here.
 */
export const UPGRADES: { [from: number]: (record: StoredRecord) => StoredRecord } = {};

/** A record of `format`, as the newest format has it. It is only to be shown: the engine alone stores. */
export function upgrade<T extends StoredRecord>(record: T, format: number): T {
  let upgraded: StoredRecord = record;
  for (let from = format; from < RECORD_FORMAT; from++) upgraded = UPGRADES[from]?.(upgraded) ?? upgraded;
  return upgraded as T;
}
