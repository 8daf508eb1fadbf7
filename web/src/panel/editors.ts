// An editor stays until the user leaves it, whatever becomes of its item meanwhile.

import type { Item, Result } from "../model/types.js";
import { continueAfter } from "./continuing.js";
import { type Entry, groupOf, locate } from "./entries.js";
import { attempt, explainRefusal, explainSendBack } from "./failures.js";
import { FIELD, focusRow, rowOf } from "./focus.js";
import { insertSteps } from "./inserting.js";
import type { Draft, Editing, EditorKind } from "./memory.js";
import { isRemoved } from "./put-back.js";
import type { Session } from "./session.js";

/** An editor's key in `memory.editors`, and its element's id. */
export const editorKey = ({ kind, id }: Pick<Editing, "kind" | "id">) => `${kind}-${id}`;

export function newEditing(kind: EditorKind, entry: Entry): Editing {
  const { note = "", userNote = "" } = entry as Partial<Item>;
  const title = kind === "insert" ? "" : entry.title;
  const was = { title, note: kind === "edit" ? note : kind === "comment" ? userNote : "" };
  return { ...was, was, kind, id: entry.id, subject: entry.title };
}

export async function openEditor(session: Session, kind: EditorKind, entry: Entry): Promise<void> {
  const { host, memory } = session;
  const key = editorKey({ kind, id: entry.id });
  const group = groupOf(session.plan.snapshot(), entry.id)?.id;
  if (!memory.editors.has(key)) memory.editors.set(key, { ...newEditing(kind, entry), group });
  session.redrawRows();
  await host.updateComplete;
  host.root.getElementById(key)?.querySelector<HTMLElement>(FIELD)?.focus({ preventScroll: true });
  showEditor(host.root);
}

/** Brings the editor that has focus into view with its buttons, or its field alone if there is no room. */
export function showEditor({ activeElement }: ShadowRoot): void {
  const editor = activeElement?.closest(".editor");
  if (editor) for (const element of [editor, activeElement]) element?.scrollIntoView({ block: "nearest" });
}

const hasFocus = ({ host: { root } }: Session, editing: Editing) =>
  root.activeElement?.closest(".editor")?.id === editorKey(editing);

/** Focus goes back to the row, or on to the step that was inserted. */
export async function closeEditor(session: Session, editing: Editing): Promise<void> {
  const { host, memory } = session;
  const focused = hasFocus(session, editing);
  memory.editors.delete(editorKey(editing));
  session.redrawRows();
  await host.updateComplete;
  if (focused)
    focusRow(rowOf(host.root, editing.lastAdded ?? editing.id), session.steering ? "menu" : "edit");
}

const changes = ({ title, note, was }: Editing): Partial<Draft> => ({
  ...(title !== was.title && { title }),
  ...(note !== was.note && { note }),
});

const isChanged = (editing: Editing) => Object.keys(changes(editing)).length > 0;

/** The engine adds an answer to the comment only while the item is blocked, and else would replace the comment. */
function answerFor({ plan }: Session, { id, note }: Editing): string {
  const item = locate(plan.snapshot(), id)?.entry as Item | undefined;
  return item?.userNote && !item.blocked ? `${item.userNote}\n${note}` : note;
}

async function write(session: Session, editing: Editing, kind: EditorKind): Promise<Result> {
  const { plan } = session;
  const { id, title, note } = editing;
  if (kind === "sendBack") return plan.steer.sendBack(id, note);
  if (kind === "reword") return plan.steer.rename(id, title);
  if (kind !== "edit") return plan.steer.comment(id, kind === "answer" ? answerFor(session, editing) : note);
  const edit = changes(editing);
  if (isRemoved(plan, id)) await plan.user.restore(id);
  return plan.user.update(id, edit);
}

async function saveSteps(session: Session, editing: Editing): Promise<void> {
  await insertSteps(session, editing);
  if (editing.title) session.redrawRows();
  else await closeEditor(session, editing);
}

async function save(session: Session, editing: Editing, kind: EditorKind): Promise<void> {
  const { text } = session;
  const { id, title, note } = editing;
  if (kind === "answer" && !note.trim()) return;
  if (kind === "sendBack" && !note.trim()) return session.notify({ text: text.reasonMissing, failure: true });
  if (!isChanged(editing)) return closeEditor(session, editing);
  if (!title.trim()) return session.notify({ text: text.titleMissing, failure: true });
  if (kind === "insert") return saveSteps(session, editing);
  const explain = kind === "sendBack" ? explainSendBack : explainRefusal;
  if (!(await attempt(session, write(session, editing, kind), undefined, explain))) return;
  if (kind === "answer") continueAfter(session, { reason: "answered", text: text.sayAnswered(title), id });
  if (kind === "sendBack") {
    session.say(`${text.sentBack}: ${title}`);
    continueAfter(session, { reason: "sent_back", text: text.saySentBack(title), id });
  }
  // What was typed while it saved is not saved yet.
  if (editing.title !== title || editing.note !== note) Object.assign(editing.was, { title, note });
  else await closeEditor(session, editing);
}

/** With another `kind`, the text is put to that use: a comment that came too late can send its item back. */
export function saveEditor(session: Session, editing: Editing, kind = editing.kind): void {
  session.enqueue(async () => {
    if (session.memory.editors.get(editorKey(editing)) === editing) await save(session, editing, kind);
  });
}

export const hasLostItsRow = ({ plan }: Session, { id }: Editing) => !locate(plan.snapshot(), id);

/** An answer field, or an editor with no row, counts as open only while it has the focus or new text. */
export function closeUnusedEditors(session: Session): void {
  const { editors, viewers } = session.memory;
  for (const [key, editing] of editors) {
    const isUsed = isChanged(editing) || [...viewers].some((viewer) => hasFocus(viewer, editing));
    if (isUsed || !(editing.kind === "answer" || hasLostItsRow(session, editing))) continue;
    editors.delete(key);
    session.redrawRows();
  }
}
