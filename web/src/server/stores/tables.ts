// What the tables of the SQL stores have in common. The Go host's PostgreSQL store has the same ones.

import { damaged, outdated } from "../failures.js";

/** The version of the tables. Every later one must keep `chatplan_format`, by which this code leaves it alone. */
export const TABLES_FORMAT = 1;

export function checkFormat(version: unknown): void {
  if (Number(version) > TABLES_FORMAT) throw outdated();
  if (Number(version) !== TABLES_FORMAT) throw damaged("the table chatplan_format has no version");
}

/** A chat's id or an agent's name as it is stored. PostgreSQL's text cannot hold NUL, and SQLite's may end there. */
export const escapeName = (name: string): string => name.replaceAll("\\", "\\\\").replaceAll("\0", "\\0");

const unescapeName = (stored: string): string =>
  stored.replace(/\\([\\0])/g, (_, escaped) => (escaped === "0" ? "\0" : "\\"));

export type Row = Record<string, unknown>;

export const recordOf = ({ key, value }: Row) => ({ key: String(key), value: String(value) });

/** Drivers give a 64-bit number as a number, a BigInt or text. */
export const leaseOf = ({ agent, activity, expires }: Row) => ({
  agent: unescapeName(String(agent)),
  activity: activity as "working" | "waiting",
  expires: Number(expires),
});
