import type { Item, Plan, Result } from "../model/types.js";
import { continueAfter, continueForStep } from "./continuing.js";
import { type Entry, groupOf, locate } from "./entries.js";
import { attempt, explainRefusal, explainSendBack } from "./failures.js";
import { focusRow, rowOf } from "./focus.js";
import type { Draft, Editing, EditorKind, Unsaved } from "./memory.js";
import type { Session } from "./session.js";

/** An editor's key in `memory.editors`, and its element's id. */
export const editorKey = ({ kind, id }: Pick<Editing, "kind" | "id">) => `${kind}-${id}`;

/** A comment, an answer and a reason carry their item's title, to make sense under "Not saved". */
export function newEditing(kind: EditorKind, entry: Entry): Editing {
  const { note = "", userNote = "" } = entry as Partial<Item>;
  const title = kind === "insert" ? "" : entry.title;
  const was = { title, note: kind === "edit" ? note : kind === "comment" ? userNote : "" };
  return { ...was, was, kind, id: entry.id };
}

export async function openEditor(session: Session, kind: EditorKind, entry: Entry): Promise<void> {
  const { host, memory } = session;
  const key = editorKey({ kind, id: entry.id });
  const group = groupOf(session.plan.snapshot(), entry.id)?.id;
  if (!memory.editors.has(key)) memory.editors.set(key, { ...newEditing(kind, entry), group });
  session.redrawRows();
  await host.updateComplete;
  host.root.getElementById(key)?.querySelector<HTMLElement>("input,textarea")?.focus({ preventScroll: true });
  showEditor(host.root);
}

/** Brings the editor that has focus into view with its buttons, or its field alone if there is no room. */
export function showEditor({ activeElement }: ShadowRoot): void {
  const editor = activeElement?.closest(".editor");
  if (editor) for (const element of [editor, activeElement]) element?.scrollIntoView({ block: "nearest" });
}

/** Focus goes back to the row, or on to the step that was inserted. */
export async function closeEditor(session: Session, editing: Editing, focusOn = editing.id): Promise<void> {
  const { host, memory } = session;
  const focused = rowOf(host.root, editing.id)?.matches(":focus-within");
  memory.editors.delete(editorKey(editing));
  session.redrawRows();
  await host.updateComplete;
  if (focused) focusRow(rowOf(host.root, focusOn), session.steering ? "menu" : "edit");
}

const changes = ({ title, note, was }: Editing): Partial<Draft> => ({
  ...(title !== was.title && { title }),
  ...(note !== was.note && { note }),
});

const isChanged = (editing: Editing) => Object.keys(changes(editing)).length > 0;

function write({ user, steer }: Plan, editing: Editing): Promise<Result> {
  const { kind, id, title, note } = editing;
  if (kind === "edit") return user.update(id, changes(editing));
  if (kind === "insert") return steer.insert({ title, after: id });
  if (kind === "sendBack") return steer.sendBack(id, note);
  return kind === "reword" ? steer.rename(id, title) : steer.comment(id, note);
}

async function save(session: Session, editing: Editing): Promise<void> {
  const { plan, text } = session;
  const { kind, title, note } = editing;
  if (kind === "answer" && !note.trim()) return;
  if (kind === "sendBack" && !note.trim()) return session.notify({ text: text.reasonMissing, failure: true });
  if (!isChanged(editing)) return closeEditor(session, editing);
  if (!title.trim()) return session.notify({ text: text.titleMissing, failure: true });
  const explain = kind === "sendBack" ? explainSendBack : explainRefusal;
  const result = await attempt(session, write(plan, editing), undefined, explain);
  if (!result) return;
  const id = result.item?.id;
  if (kind === "answer") continueAfter(session, { reason: "answered", text: text.sayAnswered(title), id });
  if (kind === "insert") continueForStep(session, id, title);
  if (kind === "sendBack") {
    session.say(`${text.sentBack}: ${title}`);
    continueAfter(session, { reason: "sent_back", text: text.saySentBack(title), id: editing.id });
  }
  // What was typed while it saved is not saved yet.
  if (editing.title !== title || editing.note !== note) Object.assign(editing.was, { title, note });
  else await closeEditor(session, editing, id);
}

export function saveEditor(session: Session, editing: Editing): void {
  session.enqueue(async () => {
    if (session.memory.editors.get(editorKey(editing)) !== editing) return;
    editing.saving = true;
    await save(session, editing);
    editing.saving = false;
    rescueEditors(session);
  });
}

function hasPlace({ plan }: Session, { kind, id }: Editing): boolean {
  const entry = locate(plan.snapshot(), id)?.entry;
  if (kind === "answer") return Boolean(entry && "blocked" in entry);
  const needsOpenItem = kind === "reword" || kind === "comment";
  return Boolean(entry && !(needsOpenItem && entry.status === "done"));
}

/** What was typed in an editor, unless that is only a deletion. */
function typedIn(editing: Editing): Unsaved | undefined {
  const { kind, id, group, was } = editing;
  const typed = changes(editing);
  const [title, note] = [typed.title?.trim() || undefined, typed.note?.trim() || undefined];
  if (!title && !note) return undefined;
  const item = { title: title ?? was.title, note: editing.note };
  switch (kind) {
    case "edit":
      return { ...item, words: { ...item, id, kept: "item", lost: { title, note } } };
    case "reword":
      return { ...item, words: { ...item, id, lost: { title } } };
    case "insert": // The step has no id yet.
      return { ...item, words: { ...item, id: "", group, after: id, lost: { title } } };
    default:
      return { ...item, title: "", words: { ...item, id, lost: { userNote: note } } };
  }
}

/** Keeps the text of an editor whose item was removed, finished or unblocked somewhere else. */
export function rescueEditors(session: Session): void {
  const { memory } = session;
  for (const [key, editing] of memory.editors) {
    if (editing.saving || hasPlace(session, editing)) continue;
    memory.editors.delete(key);
    const typed = typedIn(editing);
    if (typed) memory.unsaved = [...memory.unsaved, typed];
    session.redrawRows();
  }
}
