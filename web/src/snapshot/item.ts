import { ITEM_MEMBERS, type ItemRecord } from "../generated/records.js";
import type { Item } from "../model/types.js";

/** One literal, since a plan that opens makes thousands, in code that the browser has yet to optimise. */
const required = ({ id, title, status, kind, origin, createdAt, updatedAt }: ItemRecord) => ({
  id,
  title,
  status,
  origin: kind === "own" ? "user" : (origin ?? "agent"),
  createdAt,
  updatedAt,
});

const REQUIRED = Object.keys(required({} as ItemRecord));
const OPTIONAL = ITEM_MEMBERS.filter((name) => !REQUIRED.includes(name));

export const alike = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** The item that a record shows: `old` itself, if it would look the same. */
export function toItem(record: ItemRecord, old?: Item): Item {
  const item: Partial<Record<keyof Item, unknown>> = required(record);
  for (let at = 0; at < OPTIONAL.length; at++) {
    const name = OPTIONAL[at] as keyof Item;
    const value = record[name];
    if (!value) continue;
    if (typeof value !== "object") item[name] = value;
    else item[name] = alike(value, old?.[name]) ? old?.[name] : Object.freeze(value.map(Object.freeze));
  }
  return old && ITEM_MEMBERS.every((name) => old[name] === item[name]) ? old : (Object.freeze(item) as Item);
}
