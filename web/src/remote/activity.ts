import { RENEW_MS } from "../model/activity.js";
import type { Activity } from "../model/types.js";

/** The user's answer may go to another process, and then nobody here would stop renewing. */
const WAITING_RENEWALS = 30;

/** Resolves to true if the server keeps the lease without renewals. */
type Send = (activity: Activity) => Promise<boolean>;

interface Lease {
  readonly activity: Activity;
}

/**
 * Whose lease runs at each agent's route. A route makes a plan for every request, so the last to set an activity
 * takes over. The others stop their own timers, since a Worker's request cannot touch another's.
 */
const holders = new Map<string, Lease>();

/**
 * Makes one agent's `setActivity`. A report that fails is let go: the next renewal mends a lost `working` or
 * `waiting`, and the lease's end a lost `idle`.
 */
export function leaseActivity(url: string, send: Send) {
  let held: Lease | undefined;
  const release = (lease: Lease) => holders.get(url) === lease && holders.delete(url);
  const report = oneAtATime(async (lease) => (await send(lease.activity)) && release(lease));

  function renew(lease: Lease) {
    let left = lease.activity === "waiting" ? WAITING_RENEWALS : Number.POSITIVE_INFINITY;
    const timer = setInterval(() => {
      if (holders.get(url) === lease && left-- > 0) return void report(lease);
      release(lease);
      clearInterval(timer);
    }, RENEW_MS);
    // In Node the renewals must not keep a finished process alive.
    (timer as { unref?: () => void }).unref?.();
  }

  return (activity: Activity): void => {
    if (held?.activity === activity && holders.get(url) === held) return;
    held = { activity };
    if (activity === "idle") holders.delete(url);
    else {
      holders.set(url, held);
      renew(held);
    }
    void report(held);
  };
}

/** The last one set is the last to arrive. Those that it overtook while they waited are left out. */
function oneAtATime(send: (lease: Lease) => Promise<unknown>) {
  let due: Lease | undefined;
  let sending = false;
  return async (lease: Lease): Promise<void> => {
    due = lease;
    if (sending) return;
    sending = true;
    while (due) {
      const next = due;
      due = undefined;
      await send(next);
    }
    sending = false;
  };
}
