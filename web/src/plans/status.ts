import type { PlanStatus, Snapshot } from "../model/types.js";
import { NONE } from "../snapshot/mirror.js";

/** What a plan shows while the server denies it. */
export const NOTHING: Snapshot = Object.freeze({ revision: 0, groups: NONE, todos: NONE });
export const SHUT_OUT = {
  activity: "idle",
  next: undefined,
  awaiting: undefined,
  agentHere: undefined,
  untold: 0,
  overdue: undefined,
  refused: NONE,
  roles: NONE,
} as const;

/** `old` itself, unless `next` differs from it. Members that are undefined are left out. */
export function settleStatus(old: PlanStatus | undefined, next: PlanStatus): PlanStatus {
  const fields = Object.keys(next) as (keyof PlanStatus)[];
  if (old && fields.every((field) => old[field] === next[field])) return old;
  const status = { ...next };
  for (const field of fields) if (status[field] === undefined) delete status[field];
  return Object.freeze(status);
}
