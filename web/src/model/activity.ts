import { WAITING_MS } from "../generated/limits.js";
import type { Activity } from "./types.js";

export const isActivity = (value: unknown): value is Activity =>
  value === "working" || value === "waiting" || value === "idle";

/** What one agent says it is doing. A renewal is the same object again. `agent` is absent for the lead. */
export interface Report {
  readonly activity: Activity;
  readonly agent?: string;
}

/** A report as a server takes it: it starts, renews or ends one agent's lease. */
export interface LeaseReport extends Report {
  readonly ttl?: number;
}

/** Asks for a lease that lasts as long as the activity may. */
export function longestLease(report: Report): LeaseReport {
  return { ...report, ttl: report.activity === "waiting" ? WAITING_MS : undefined };
}

/** What a server says of all the agents of a chat. */
export interface Word {
  readonly activity: Activity;
  readonly ttl?: number;
  /** Some agent waits while another works. */
  readonly waiting?: boolean;
  /** Whether the server had taken this report before it spoke. */
  hadLease(report: Report): boolean;
}
