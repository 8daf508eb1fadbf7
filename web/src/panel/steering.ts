import { continueAfter } from "./continuing.js";
import { type Entry, locate } from "./entries.js";
import { attempt } from "./failures.js";
import type { Session } from "./session.js";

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

/** Whether an earlier step of its task is still open. */
function isAhead({ plan }: Session, id: string): boolean {
  const found = locate(plan.snapshot(), id);
  return found?.kind === "step" && found.siblings.find(({ status }) => status !== "done") !== found.entry;
}

export function approve(session: Session, entry: Entry): void {
  const { id, title } = entry;
  session.enqueue(async () => {
    if (!(await lift(session, entry))) return;
    const { text } = session;
    session.say(`${text.approved}: ${title}`);
    const ask = isAhead(session, id) ? text.sayApprovedAhead : text.sayApproved;
    continueAfter(session, { reason: "approved", text: ask(title), id });
  });
}

export function approveAll(session: Session): void {
  const { plan } = session;
  session.enqueue(async () => {
    if (!plan.snapshot().groups.some((group) => group.held)) return;
    if (!(await attempt(session, plan.steer.approve()))) return;
    session.say(session.text.approved);
    continueAfter(session, { reason: "approved", text: session.text.sayApprovedAll });
  });
}
