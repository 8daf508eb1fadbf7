import type { Activity } from "../model/types.js";

/** With a round trip, a change shows within a second and a half. */
const CLOSE_MS = 800;
const UNWATCHED_MS = 5000;
const SLOWEST_MS = 60_000;
/** How long after the last sign of life the pace stays close. */
const ATTENTION_MS = 60_000;

export interface Circumstances {
  /** An agent works in this page, and must hear of what the user does elsewhere. */
  readonly worksHere: boolean;
  readonly activity: Activity;
  readonly hidden: boolean;
  /** The plan has a subscriber. */
  readonly watched: boolean;
  /** Since the plan last changed or was used, or the user did anything in the page that shows it. */
  readonly quietMs: number;
}

/** Over HTTP: how long after an answer to ask again. Infinite while nobody could see the news. */
export function pauseFor({ worksHere, activity, hidden, watched, quietMs }: Circumstances): number {
  if (worksHere) return CLOSE_MS;
  if (hidden) return Number.POSITIVE_INFINITY;
  if (activity === "working" || quietMs < ATTENTION_MS) return watched ? CLOSE_MS : UNWATCHED_MS;
  return Math.min(quietMs / 10, SLOWEST_MS);
}
