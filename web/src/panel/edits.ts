import { tally } from "../model/tally.js";
import type { Item } from "../model/types.js";
import { continueForStep } from "./continuing.js";
import { groupOf, locate } from "./entries.js";
import { attempt } from "./failures.js";
import { reveal, show } from "./focus.js";
import type { Session } from "./session.js";

interface Titled {
  id: string;
  title: string;
}

/** The box already shows the change, and goes back if the change fails. */
export function tick(session: Session, { id, title }: Item, box: HTMLInputElement): void {
  const { plan, memory } = session;
  const status = box.checked ? "done" : "pending";
  // A group does not fold under the hand that finishes it.
  const group = groupOf(plan.snapshot(), id);
  if (group && tally(group.todos).done >= group.todos.length - 1) memory.opened.set(group.id, true);
  session.enqueue(async () => {
    if (!(await attempt(session, plan.user.update(id, { status }), title))) box.checked = box.defaultChecked;
  });
}

export function remove(session: Session, { id, title }: Titled): void {
  session.enqueue(async () => {
    // It was pressed again while the first press waited for the engine.
    if (!locate(session.plan.snapshot(), id)) return;
    if (!(await attempt(session, session.plan.user.remove(id), title))) return;
    const undo = (panel: Session) => restore(panel, { id, title }).then(() => reveal(panel, id));
    session.notify({ text: session.text.removed, subject: title, undo });
  });
}

/** Taking back one's own removal asks for nothing. Bringing back a step that the agent dropped calls for work. */
export function restore(session: Session, { id, title }: Titled) {
  return session.enqueue(async () => {
    const wasDropped = session.plan.dropped().some((step) => step.id === id);
    if (!(await attempt(session, session.plan.user.restore(id), title))) return;
    if (session.memory.notice?.subject === title) session.notify(undefined);
    session.say(`${session.text.restored}: ${title}`);
    if (wasDropped) continueForStep(session, { id, title });
  });
}

/** Moves an item or a group down its list by so many places, or up. `settle` runs once that is drawn. */
export function move(session: Session, id: string, places: number, settle?: () => void) {
  const { plan, host } = session;
  const shift = async () => {
    const found = locate(plan.snapshot(), id);
    if (!found) return;
    const { kind, entry, siblings } = found;
    const to = siblings.findIndex((other) => other.id === id) + places;
    if (places === 0 || !siblings[to]) return;
    const before = siblings[places > 0 ? to + 1 : to]?.id;
    const call = (kind === "own" ? plan.user : plan.steer).move(id, before ? { before } : {});
    if (await attempt(session, call, entry.title)) session.say(session.text.moved(to + 1, siblings.length));
  };
  return session.enqueue(async () => {
    await shift();
    await host.updateComplete;
    settle?.();
    await show(session, id);
  });
}
