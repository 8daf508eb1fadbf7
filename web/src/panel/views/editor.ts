import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { html, nothing } from "lit/html.js";
import type { Item } from "../../model/types.js";
import { closeEditor, editorKey, hasLostItsRow, newEditing, saveEditor, showEditor } from "../editors.js";
import { move } from "../edits.js";
import type { Entry } from "../entries.js";
import { fieldKeys } from "../keyboard.js";
import type { Editing, EditorKind } from "../memory.js";
import type { Session } from "../session.js";
import { iconButton, textButton } from "./buttons.js";
import { textArea, typeInto } from "./fields.js";

const isOffered = (session: Session, kind: EditorKind) =>
  kind === "edit" ? !session.readonly : session.steering;

/** The row's editor of that kind, if it is open and the panel offers it. */
export function editorOf(session: Session, kind: EditorKind, { id, status }: Entry) {
  const editing = isOffered(session, kind) && session.memory.editors.get(editorKey({ kind, id }));
  return editing ? editor(session, editing, kind === "comment" && status === "done") : undefined;
}

/** A blocked item always has its answer field. Another keeps the one that was in use when its block ended. */
export function answerOf(session: Session, item: Item) {
  const begun = session.memory.editors.get(editorKey({ kind: "answer", id: item.id }));
  const editing = begun ?? (item.blocked && newEditing("answer", item));
  return editing ? answerField(session, editing, !item.blocked) : nothing;
}

/** The editors whose item or task has left the plan. Each goes back to its row if that is restored. */
export function editorsWithoutRow(session: Session) {
  const left = [...session.memory.editors.values()].filter(
    (editing) => isOffered(session, editing.kind) && hasLostItsRow(session, editing),
  );
  const draw = (editing: Editing) =>
    html`<div class="notice" part="notice">
      <p><bdi>${session.text.notFound}</bdi> <bdi class="subject">${editing.subject}</bdi></p>
      ${editing.kind === "answer" ? answerField(session, editing, true) : editor(session, editing)}
    </div>`;
  return repeat(left, editorKey, draw);
}

function fields(session: Session, editing: Editing) {
  const { text } = session;
  const { kind } = editing;
  if (kind === "comment") return textArea(session, editing, "comment", text.comment);
  if (kind === "sendBack") return textArea(session, editing, "reason", text.reason);
  // A pasted list keeps its lines here, where the user can look it over.
  if (kind === "insert") return textArea(session, editing, "insert", text.newStep, "title");
  return html`<input type="text" name="title" autocomplete="off" enterkeyhint="done"
      aria-label=${text.title} placeholder=${text.title} .value=${live(editing.title)}
      @input=${typeInto(session, editing, "title")}>
    ${kind === "edit" ? textArea(session, editing, "note", text.note) : nothing}`;
}

/** Without a menu, its move buttons are the way to reorder with neither a drag nor a shortcut. */
function editor(session: Session, editing: Editing, offersSendBack = false) {
  const { text } = session;
  const save = () => saveEditor(session, editing);
  const cancel = () => closeEditor(session, editing);
  const moveButton = (name: "up" | "down", label: string, step: number) =>
    iconButton({ name, icon: name, label, press: () => move(session, editing.id, step) });
  return html`<div class="editor field" id=${editorKey(editing)}
    @keydown=${(event: KeyboardEvent) => fieldKeys(event, save, cancel)}
    @input=${() => showEditor(session.host.root)}>
    ${fields(session, editing)}
    <div class="bar">
      ${session.steering ? nothing : [moveButton("up", text.moveUp, -1), moveButton("down", text.moveDown, 1)]}
      ${offersSendBack ? textButton("send-back", text.sendBack, () => saveEditor(session, editing, "sendBack")) : nothing}
      <span class="gap"></span>
      ${textButton("cancel", text.cancel, cancel)}${textButton("save", editing.kind === "sendBack" ? text.sendBack : text.save, save)}
    </div>
  </div>`;
}

/** It counts as an open editor from when it gets the focus. */
function answerField(session: Session, editing: Editing, closes: boolean) {
  const { text, memory } = session;
  const key = editorKey(editing);
  const send = () => saveEditor(session, editing);
  const begin = () => memory.editors.set(key, editing);
  const cancel = closes ? () => closeEditor(session, editing) : undefined;
  return html`<div class="editor field answer" id=${key}
    @focusin=${begin} @input=${begin}
    @keydown=${(event: KeyboardEvent) => fieldKeys(event, send, cancel)}>
    <input type="text" name="answer" autocomplete="off" enterkeyhint="send" aria-label="${text.answer}: ${editing.subject}"
      placeholder=${text.answer} .value=${live(editing.note)} @input=${typeInto(session, editing, "note")}>
    ${iconButton({ name: "send", icon: "up", label: text.send, press: send })}
    ${cancel ? iconButton({ name: "cancel", icon: "close", label: text.cancel, press: cancel }) : nothing}
  </div>`;
}
