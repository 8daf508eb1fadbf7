import { html, nothing, svg } from "lit/html.js";
import type { Item } from "../../model/types.js";
import { hasGaps, type Progress } from "../progress.js";

/** Strokes on a grid of 16. A name is also the icon's class, so it must not be another element's. */
const PATHS = {
  chevron: "m6 4 4 4-4 4",
  close: "m4 4 8 8m0-8-8 8",
  plus: "M8 3v10M3 8h10",
  up: "M8 13V3M4 7l4-4 4 4",
  down: "M8 3v10M4 9l4 4 4-4",
  edit: "m2.8 13.2.6-3 7.4-7.4a1.5 1.5 0 0 1 2.4 2.4l-7.4 7.4z",
  grip: "M6 4v.1M10 4v.1M6 8v.1M10 8v.1M6 12v.1M10 12v.1",
  lines: "M3 4h10M3 8h10M3 12h6",
  copy: "M7 5.5h5A1.5 1.5 0 0 1 13.5 7v5a1.5 1.5 0 0 1-1.5 1.5H7A1.5 1.5 0 0 1 5.5 12V7A1.5 1.5 0 0 1 7 5.5M2.5 10V4.5a2 2 0 0 1 2-2H10",
  download: "M8 2.5V10M5 7l3 3 3-3M3 13.5h10",
  upload: "M8 10.5V3M5 6l3-3 3 3M3 13.5h10",
  restore: "M5.5 3 3 5.5 5.5 8M3 5.5h6.2a3.7 3.7 0 0 1 0 7.5H6",
  cloud: "M4.7 12.5a3 3 0 0 1-.5-6 4 4 0 0 1 7.7.7 2.7 2.7 0 0 1-.4 5.3z",
  alert: "M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8M8 5v3.3M8 11v.1",
  dots: "M3 8v.1M8 8v.1M13 8v.1",
  check: "m3 8.5 3.3 3.3L13 4.5",
  comment: "M4 2.5h8A1.5 1.5 0 0 1 13.5 4v6a1.5 1.5 0 0 1-1.5 1.5H6l-3.5 2.5V4A1.5 1.5 0 0 1 4 2.5",
  hand: "M4.7 9.3V3.9a1.1 1.1 0 0 1 2.2 0v3.4-4.7a1.1 1.1 0 0 1 2.2 0v4.7-3.9a1.1 1.1 0 0 1 2.2 0v4.3-2.3a1.1 1.1 0 0 1 2.2 0v4.8a4.4 4.4 0 0 1-7.7 2.9L2.5 9.6a1.1 1.1 0 0 1 1.6-1.5z",
  chain: "m6.3 9.7 3.4-3.4M7.2 4.3l1-1a3.1 3.1 0 0 1 4.5 4.5l-1 1M8.8 11.7l-1 1a3.1 3.1 0 0 1-4.5-4.5l1-1",
  lock: "M4.5 7h7A1.5 1.5 0 0 1 13 8.5V12a1.5 1.5 0 0 1-1.5 1.5h-7A1.5 1.5 0 0 1 3 12V8.5A1.5 1.5 0 0 1 4.5 7m.7 0V5.3a2.8 2.8 0 0 1 5.6 0V7",
  tasks: "m2 4.5 1.3 1.3L5.5 3M8.5 4.5H14m-12 6.5 1.3 1.3 2.2-2.8m3 1.5H14",
};

export type IconName = keyof typeof PATHS;

export const icon = (name: IconName) =>
  html`<svg class=${name} viewBox="0 0 16 16" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;

export type State = "pending" | "current" | "blocked" | "done";

export function stateOf({ status, blocked }: Item): State {
  if (status === "in_progress") return "current";
  return status === "pending" && blocked ? "blocked" : status;
}

/** What sets a done item apart from a plain tick. */
export type Outcome = "checked" | "failed" | "skipped";

/** An item can be both checked and finished after a failure. The first of these gives its mark. */
export function outcomesOf({ status, skipped, checked, lastFailed }: Item): Outcome[] {
  if (status !== "done") return [];
  if (skipped) return ["skipped"];
  return [checked && ("checked" as const), lastFailed && ("failed" as const)].filter((outcome) => !!outcome);
}

/** The styles show one of these by the agent's activity, so that a change of activity redraws no row. */
const ACTIVITIES = svg`
  <path class="busy" d="M8 1a7 7 0 0 1 7 7" />
  <path class="pause" d="M6.5 5.8v4.4m3-4.4v4.4" />
  <path class="ask" d="M6.2 6.4A1.8 1.8 0 1 1 8 8.2v.5m0 2.5v.1" />`;

const BAR = svg`<path d="M5.2 8h5.6" />`;

const CIRCLE = svg`<circle cx="8" cy="8" r="7" />`;
const SHIELD = svg`<path d="M8 1 2 3v4.6c0 3.4 2.4 6 6 7.6 3.6-1.6 6-4.2 6-7.6V3z" />`;
const DIAMOND = svg`<path d="M8 .4 15.6 8 8 15.6.4 8z" />`;

const TICK = "m5 8.2 2.1 2.1L11 6";
const PASSED_OVER = "M4.9 5.8 7.1 8l-2.2 2.2m4-4.4L11.1 8l-2.2 2.2";

/** Its shape, and not only its colour, tells the state. `partly` is for a task or a plan that ended with gaps. */
export const mark = (state: State, outcome?: Outcome | "partly") =>
  html`<svg class="mark ${state} ${outcome}" viewBox="0 0 16 16" aria-hidden="true">
    ${outcome === "checked" ? SHIELD : outcome === "failed" ? DIAMOND : CIRCLE}
    <path class="tick" d=${outcome === "skipped" ? PASSED_OVER : TICK} />
    ${state === "current" ? ACTIVITIES : state === "blocked" ? BAR : nothing}
  </svg>`;

export const endingMark = (progress: Progress) => mark("done", hasGaps(progress) ? "partly" : undefined);

/** A pie, because an arc would look like the mark of a busy step. */
export const pie = (done: number, total: number) =>
  html`<svg class="pie" viewBox="0 0 16 16" aria-hidden="true">
    <circle cx="8" cy="8" r="7" />
    <circle cx="8" cy="8" r="2.4" pathLength="1" stroke-dasharray="${done / total} 1" />
  </svg>`;
