import type { Plan, Result } from "../model/types.js";
import { continueAfter } from "./continuing.js";
import { attempt } from "./failures.js";
import { show } from "./focus.js";
import type { Draft } from "./memory.js";
import type { Session } from "./session.js";

/** Adds items in order. At the first that fails it stops, and gives the rest back to the user. */
export function add(session: Session, drafts: Draft[]): void {
  session.enqueue(async () => {
    const added: string[] = [];
    let leftOut: string | undefined;
    for (let rest = drafts; rest[0]; ) {
      const [first] = rest;
      const batch = firstBatch(rest);
      const result = await attempt(session, write(session.plan, batch));
      if (!result) return giveBack(session, rest);
      const ids = idsOf(result);
      added.push(...ids);
      if (result.hints.some(({ code }) => code === "not_applied")) leftOut = result.text;
      if (first.pasted && first.note) await addNote(session, ids[0], first);
      rest = rest.slice(batch.length);
    }
    // The user may want to look a pasted list over first. Continue is offered.
    if (drafts.length === 1 && added.length === 1) askForWork(session, added[0]);
    await report(session, added, leftOut);
  });
}

/** Pasted lines that follow each other go to the engine together. A typed draft goes alone. */
function firstBatch(drafts: Draft[]): Draft[] {
  const end = drafts.findIndex(({ pasted, note }, place) => !pasted || (place > 0 && note));
  return end < 0 ? drafts : drafts.slice(0, Math.max(end, 1));
}

async function write({ user }: Plan, batch: Draft[]): Promise<Result> {
  const [{ title, note, pasted }] = batch as [Draft];
  if (!pasted) return user.add(note ? { title, note } : { title });
  const result = await user.paste(batch.map((line) => line.title).join("\n"));
  // One line that the user has seen in the field is an item, even if a list would have it for a heading.
  return !result.ok && result.error.code === "invalid_argument" && !batch[1] ? user.add({ title }) : result;
}

/** A paste names its items in hints, and an add gives its one item. */
function idsOf({ hints, item }: Result & { ok: true }): string[] {
  const pasted = hints.flatMap(({ code, id }) => (code === "user_added" && id ? id : []));
  return pasted.length === 0 && item ? [item.id] : pasted;
}

/** A note that was typed under pasted lines belongs to the first of them. */
async function addNote(session: Session, id: string | undefined, draft: Draft): Promise<void> {
  const { plan } = session;
  const item = plan.snapshot().todos.find((other) => other.id === id);
  const note = [item?.note, draft.note].join("\n").trim();
  if (!item || !(await attempt(session, plan.user.update(item.id, { note })))) {
    giveBack(session, [{ title: "", note: draft.note }]);
  }
}

async function report(session: Session, ids: string[], leftOut: string | undefined): Promise<void> {
  const { text, plan, memory } = session;
  const undo = (panel: Session) => panel.enqueue(() => attempt(panel, plan.user.undoPaste(ids)));
  if (ids.length === 1 && !leftOut) session.say(text.added(1));
  else if (!memory.notice?.failure) session.notify({ text: text.added(ids.length), detail: leftOut, undo });
  await show(session, ids.at(-1) ?? "");
}

function askForWork(session: Session, id: string | undefined): void {
  const item = session.plan.snapshot().todos.find((todo) => todo.id === id && todo.status !== "done");
  if (item) continueAfter(session, { reason: "added", text: session.text.sayAdded(item.title), id });
}

/** One draft returns to the field, unless the user has begun another there. */
function giveBack(session: Session, drafts: Draft[]): void {
  const { memory } = session;
  const written = drafts.filter(({ title, note }) => (title + note).trim());
  const [only, second] = written;
  if (only && !second && !memory.draft.title && !memory.draft.note) memory.draft = only;
  else memory.unsaved = [...memory.unsaved, ...written];
  session.refresh();
}
