import { FRAME_FORMAT } from "../generated/formats.js";
import { isActivity, longestLease, type Report, type Word } from "../model/activity.js";
import type { Activity } from "../model/types.js";

interface ActivityFrame {
  activity?: unknown;
  ttl?: unknown;
  waiting?: unknown;
  n?: unknown;
}

/**
 * The activity frames of one conversation. The server's word covers this page's agents too, so one that
 * crossed a report on its way is out of date. Reports are numbered to tell.
 */
export class Reports {
  readonly #sent = new WeakSet<Report>();
  #count = 0;
  /** A server answers no report from a page that lacks the role `agent`. */
  #answered = 0;
  #greeted = false;
  #heard = false;

  /** Nothing, for the renewal of a wait that the server keeps anyway. */
  write(report: Report): string | undefined {
    if (report.activity === "waiting" && this.#keeps(report)) return undefined;
    this.#sent.add(report);
    return JSON.stringify({
      type: "activity",
      format: FRAME_FORMAT,
      ...longestLease(report),
      n: ++this.#count,
    });
  }

  /** Nothing, for a frame that is out of date or cannot be read. */
  read(frame: string): Word | undefined {
    const { activity, ttl, waiting, n }: ActivityFrame = JSON.parse(frame);
    if (typeof n === "number") this.#answered = n;
    // Where no answer will come, only the lease that the server repeats before it greets can be our own.
    const crossed = this.#answered < this.#count && (this.#answered > 0 || !this.#greeted);
    if (crossed || !isActivity(activity)) return undefined;
    return this.#word(activity, typeof ttl === "number" ? ttl : undefined, waiting === true);
  }

  /** The server has answered a `hello`. If it has said nothing of the activity by then, that is idle. */
  greeted(): Word | undefined {
    this.#greeted = true;
    return this.#heard ? undefined : { ...this.#word("idle"), hadLease: () => false };
  }

  #word(activity: Activity, ttl?: number, waiting = false): Word {
    this.#heard = true;
    return { activity, ttl, waiting, hadLease: (report) => this.#keeps(report) };
  }

  #keeps(report: Report): boolean {
    return this.#answered > 0 && this.#sent.has(report);
  }
}
