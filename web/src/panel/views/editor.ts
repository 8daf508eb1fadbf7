import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import type { Item } from "../../model/types.js";
import { closeEditor, editorKey, newEditing, saveEditor, showEditor } from "../editors.js";
import { move } from "../edits.js";
import { fieldKeys } from "../keyboard.js";
import type { Editing, EditorKind } from "../memory.js";
import type { Session } from "../session.js";
import { iconButton, textButton } from "./buttons.js";
import { noteField, typeInto } from "./fields.js";

/** The row's editor of that kind, if it is open and the panel offers it. */
export function editorOf(session: Session, kind: EditorKind, id: string) {
  const offered = kind === "edit" ? !session.readonly : session.steering;
  const editing = offered && session.memory.editors.get(editorKey({ kind, id }));
  return editing ? editor(session, editing) : undefined;
}

function fields(session: Session, editing: Editing) {
  const { text } = session;
  const { kind } = editing;
  if (kind === "comment") return noteField(session, editing, "comment", text.comment);
  if (kind === "sendBack") return noteField(session, editing, "reason", text.reason);
  const label = kind === "insert" ? text.newStep : text.title;
  return html`<input type="text" name=${kind === "insert" ? kind : "title"} autocomplete="off" enterkeyhint="done"
      aria-label=${label} placeholder=${label} .value=${live(editing.title)}
      @input=${typeInto(session, editing, "title")}>
    ${kind === "edit" ? noteField(session, editing, "note", text.note) : nothing}`;
}

/** Without a menu, its move buttons are the way to reorder with neither a drag nor a shortcut. */
function editor(session: Session, editing: Editing) {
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
      <span class="gap"></span>
      ${textButton("cancel", text.cancel, cancel)}${textButton("save", editing.kind === "sendBack" ? text.sendBack : text.save, save)}
    </div>
  </div>`;
}

/** A blocked item always shows it, and it counts as an open editor from the first letter. */
export function answerField(session: Session, item: Item) {
  const { text, memory } = session;
  const key = editorKey({ kind: "answer", id: item.id });
  const editing = memory.editors.get(key) ?? newEditing("answer", item);
  const send = () => saveEditor(session, editing);
  const type = (event: Event) => {
    memory.editors.set(key, editing);
    typeInto(session, editing, "note")(event);
  };
  return html`<div class="editor field answer" @keydown=${(event: KeyboardEvent) => fieldKeys(event, send)}>
    <input type="text" name="answer" autocomplete="off" enterkeyhint="send" aria-label="${text.answer}: ${item.title}"
      placeholder=${text.answer} .value=${live(editing.note)} @input=${type}>
    ${iconButton({ name: "send", icon: "up", label: text.send, press: send })}
  </div>`;
}
