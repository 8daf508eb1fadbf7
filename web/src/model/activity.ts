import type { Activity } from "./types.js";

export const isActivity = (value: unknown): value is Activity =>
  value === "working" || value === "waiting" || value === "idle";

/** How long a lease lasts unless it says otherwise. */
export const LEASE_MS = 30_000;
/** A third of a lease, so that one renewal can be lost. */
export const RENEW_MS = 10_000;
/** How long a server keeps a `waiting` that is said once. */
export const WAITING_MS = 86_400_000;

/** What one agent says it is doing. A renewal is the same object again. `agent` is absent for the lead. */
export interface Report {
  readonly activity: Activity;
  readonly agent?: string;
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
