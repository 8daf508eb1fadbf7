// When the panel asks the app to run its agent. An edit that reaches a working agent is acted on in that turn, and
// any other by the event, so each is acted on once.

import { summarize } from "../model/summary.js";
import type { Plan } from "../model/types.js";
import { when, whenSent } from "../model/when.js";
import type { ContinueDetail } from "./api.js";
import { locate } from "./entries.js";
import type { Session } from "./session.js";

const SYNC_PATIENCE_MS = 3000;

/** An edit that calls for work. `id` is what it is about, if that is one item or task. */
export interface Call extends ContinueDetail {
  readonly id?: string;
}

/** The edits that are on their way to the server. Those that arrive together make one event. */
const onTheirWay = new WeakMap<Plan, Call[]>();

/** For the button, and for an agent on this device, which needs no server to hear of an edit. */
export async function continueNow(session: Session, detail: ContinueDetail): Promise<void> {
  const { plan } = session;
  if (isWorking(plan)) return;
  await whenSent(plan, SYNC_PATIENCE_MS);
  emit(session, detail);
}

export async function continueAfter(session: Session, call: Call): Promise<void> {
  const { plan } = session;
  const { sync, agentHere, refused: refusedBefore } = plan.status();
  if (sync === "off" || agentHere) return continueNow(session, call);

  const waiting = onTheirWay.get(plan);
  if (waiting) return void waiting.push(call);
  const calls = [call];
  onTheirWay.set(plan, calls);
  await when(plan, ({ unsent }) => unsent === 0);
  onTheirWay.delete(plan);
  const refused = plan.status().refused.filter((change) => !refusedBefore.includes(change));
  const wasRefused = ({ id, reason }: Call) =>
    (reason === "approved" || reason === "sent_back") &&
    refused.some((change) => (id ? change.id === id : change.code === "plan_changed"));
  const open = calls.filter((call) => !wasRefused(call) && (!call.id || isOpen(plan, call.id)));
  const areAdds = open.length > 1 && open.every(({ reason }) => reason === "added");
  const text = areAdds ? session.text.sayAddedMany(open.length) : open.map((each) => each.text).join(" ");
  if (open[0]) emit(session, { reason: open[0].reason, text });
}

/**
 * For a step that the user inserted or restored. It waits its turn: while anything else is open, asking for it would
 * run it ahead of that, or resume work that the user has stopped. Continue is offered then.
 */
export function continueForStep(session: Session, step: { id: string; title: string } | undefined): void {
  const { plan, text } = session;
  const { done, total } = summarize(plan.snapshot(), plan.status());
  const isAllThatIsLeft = step && total - done === 1 && plan.status().next === step.id;
  if (isAllThatIsLeft)
    continueAfter(session, { reason: "added", text: text.sayAdded(step.title), id: step.id });
}

const isWorking = (plan: Plan) => plan.status().activity === "working";

function isOpen(plan: Plan, id: string): boolean {
  const entry = locate(plan.snapshot(), id)?.entry;
  return entry !== undefined && entry.status !== "done";
}

function emit(session: Session, { reason, text }: ContinueDetail): void {
  const { plan, memory } = session;
  // The element may show another chat by now, which must not get this one's message.
  const viewer = memory.viewers.has(session) ? session : [...memory.viewers][0];
  if (viewer?.host.steer && !session.stale && !isWorking(plan))
    viewer.emit("chatplan-continue", { reason, text });
}
