import type { PlanStatus } from "../model/types.js";

/** `old` itself, unless `next` differs from it. Members that are undefined are left out. */
export function settleStatus(old: PlanStatus | undefined, next: PlanStatus): PlanStatus {
  const fields = Object.keys(next) as (keyof PlanStatus)[];
  if (old && fields.every((field) => old[field] === next[field])) return old;
  const status = { ...next };
  for (const field of fields) if (status[field] === undefined) delete status[field];
  return Object.freeze(status);
}
