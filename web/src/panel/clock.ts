import { rowOf } from "./focus.js";
import type { Frame, Session } from "./session.js";

/** Another machine may have noted `start`, and its clock may be ahead of the one that gave `end`. */
export const secondsBetween = (start: string, end: number) =>
  Math.max(0, Math.floor((end - Date.parse(start)) / 1000));

/** While the agent is not at work, the time is given in whole minutes. */
const RESTING_TICK_MS = 20_000;
const WORKING_TICK_MS = 1000;

/**
 * Keeps the time on the rows in progress. It writes into their `.clock`, which the row's template leaves empty,
 * so a tick draws nothing else.
 */
export class Clock {
  #timer?: ReturnType<typeof setTimeout>;

  /** Call it after each drawing. It goes on only while a row shows a time. */
  run(session: Session, frame: Frame): void {
    const { text, host } = session;
    const working = frame.activity === "working";
    let wait: number | undefined;
    for (const { id, startedAt } of frame.summary.active) {
      const face = rowOf(host.root, id)?.querySelector(".clock");
      if (!face || !startedAt) continue;
      const now = Date.now();
      const seconds = secondsBetween(startedAt, now);
      const time = working ? text.duration(seconds) : text.started(seconds);
      if (face.textContent !== time) face.textContent = time;
      const untilNextSecond = WORKING_TICK_MS - ((now - Date.parse(startedAt)) % WORKING_TICK_MS);
      wait = working ? untilNextSecond : RESTING_TICK_MS;
    }
    this.stop();
    if (wait) this.#timer = setTimeout(() => this.run(session, frame), wait);
  }

  stop(): void {
    clearTimeout(this.#timer);
  }
}
