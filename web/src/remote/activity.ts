import type { Activity } from "../model/types.js";
import { Queue } from "../timing/queue.js";
import { AgentsRenewer, type Renew } from "../timing/renewer.js";

/** The user's answer may go to another process, and then nobody here would stop trying to say `waiting`. */
const WAITING_RETRIES = 30;

/** Resolves to true if the server has taken the report. It never rejects. */
type Send = (activity: Activity) => Promise<boolean>;

/** By each chat's address. An app's route makes a plan for every request, so the last to set an activity takes over. */
const renewer = new AgentsRenewer();

/**
 * Makes one agent's `setActivity`. A report that fails is let go: the next renewal mends a lost `working` or
 * `waiting`, and the lease's end a lost `idle`.
 */
export function leaseActivity(url: string, agent: string | undefined, send: Send) {
  const reports = new Queue();
  let latest: { activity: Activity; renew: Renew } | undefined;

  return (activity: Activity): void => {
    if (latest?.activity === activity && renewer.runs(url, agent, latest.renew)) return;
    let triesLeft = activity === "waiting" ? WAITING_RETRIES + 1 : Number.POSITIVE_INFINITY;
    const report = async () => {
      const overtaken = latest?.renew !== renew;
      // The server keeps a wait for a day.
      if (!overtaken && (await send(activity)) && activity === "waiting") triesLeft = 0;
    };
    const renew = () => {
      const due = triesLeft-- > 0;
      if (due) void reports.run(report);
      return due;
    };
    latest = { activity, renew };
    renew();
    if (activity === "idle") renewer.stop(url, agent);
    else renewer.start(url, agent, renew);
  };
}

/** For a chat that is being deleted, whose agents would otherwise show as working again. */
export const endLeases = (url: string): void => renewer.stopChat(url);
