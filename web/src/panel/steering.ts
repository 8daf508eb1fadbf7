import type { Plan } from "../model/types.js";
import type { ContinueDetail } from "./api.js";
import { type Entry, locate } from "./entries.js";
import { attempt } from "./failures.js";
import type { Session } from "./session.js";

const SYNC_PATIENCE_MS = 3000;

/** An agent on a server can act on an edit only when it has arrived there. Offline, waiting is no use. */
function delivered(plan: Plan): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      unsubscribe();
      resolve();
    };
    const check = () => {
      const { sync, unsent } = plan.status();
      if (unsent === 0 || (sync !== "live" && sync !== "connecting")) finish();
    };
    const timer = setTimeout(finish, SYNC_PATIENCE_MS);
    const unsubscribe = plan.subscribe(check);
    check();
  });
}

/** Asks the app to run its agent. One that is working hears of the edit in its next tool result. */
export async function askToContinue(session: Session, reason: ContinueDetail["reason"], text: string) {
  const { plan, memory } = session;
  if (plan.status().activity === "working") return;
  await delivered(plan);
  // The element may show another chat by now, which must not get this one's message.
  const viewer = memory.viewers.has(session) ? session : [...memory.viewers][0];
  if (viewer?.host.steer && plan.status().activity !== "working")
    viewer.emit("chatplan-continue", { reason, text });
}

export function hold(session: Session, { id, title }: Entry): void {
  session.enqueue(async () => {
    if (await attempt(session, session.plan.steer.hold(id), title))
      session.say(`${session.text.hold}: ${title}`);
  });
}

/** Lifts a hold. Gives `false` also if it was lifted while this press waited for the engine. */
async function lift(session: Session, { id, title }: Entry): Promise<boolean> {
  const held = locate(session.plan.snapshot(), id)?.entry.held;
  return Boolean(held && (await attempt(session, session.plan.steer.approve(id), title)));
}

/** Takes back a hold that the plan has not reached, which is no reason to start the agent. */
export function unhold(session: Session, entry: Entry): void {
  session.enqueue(async () => {
    if (await lift(session, entry)) session.say(`${session.text.unhold}: ${entry.title}`);
  });
}

export function approve(session: Session, entry: Entry): void {
  session.enqueue(async () => {
    if (!(await lift(session, entry))) return;
    session.say(`${session.text.approved}: ${entry.title}`);
    askToContinue(session, "approved", session.text.sayApproved(entry.title));
  });
}

export function approveAll(session: Session): void {
  const { plan } = session;
  session.enqueue(async () => {
    if (!plan.snapshot().groups.some((group) => group.held)) return;
    if (!(await attempt(session, plan.steer.approve()))) return;
    session.say(session.text.approved);
    askToContinue(session, "approved", session.text.sayApprovedAll);
  });
}
