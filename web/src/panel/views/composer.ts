import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import { add } from "../adding.js";
import { fieldKeys } from "../keyboard.js";
import type { PanelStrings } from "../locales/en.js";
import type { Draft } from "../memory.js";
import { pastedLines } from "../paste.js";
import type { Session } from "../session.js";
import { iconButton } from "./buttons.js";
import { noteField, typeInto } from "./fields.js";
import { icon } from "./icons.js";

export async function focusField({ host }: Session, name: "add" | "add-note"): Promise<void> {
  await host.updateComplete;
  host.root.querySelector<HTMLElement>(`[name=${name}]`)?.focus();
}

/** The field empties at once, so the next task can be typed while this one is saved. */
function send(session: Session, drafts: Draft[]): void {
  session.memory.draft = { title: "", note: "" };
  session.memory.opened.delete(":note");
  add(session, drafts);
}

function submit(session: Session): void {
  const { title, note } = session.memory.draft;
  if (title.trim()) send(session, [session.memory.draft]);
  else if (note.trim()) session.notify({ text: session.text.titleMissing, failure: true });
  session.host.root.querySelector<HTMLElement>("[name=add]")?.focus();
}

/** Several lines are added at once. One line waits in the field, where it can be changed first. */
function paste(session: Session, event: ClipboardEvent): void {
  const { draft } = session.memory;
  const lines = pastedLines(event);
  if (lines?.[0]) {
    event.preventDefault();
    lines[0].note = draft.note;
    send(session, lines);
  } else if ((event.target as HTMLInputElement).selectionStart === 0) draft.pasted = true;
}

function showNote(session: Session): void {
  session.memory.opened.set(":note", true);
  session.refresh();
  focusField(session, "add-note");
}

export function composer(session: Session) {
  const { text } = session;
  const { draft } = session.memory;
  // Once shown, the note stays, also while its text is deleted.
  if (draft.note) session.memory.opened.set(":note", true);
  const noted = session.memory.opened.get(":note");
  return html`<div class="composer field ${session.memory.pending > 0 ? "saving" : ""} ${draft.title.trim() ? "ready" : ""}"
    part="composer" @keydown=${(event: KeyboardEvent) => fieldKeys(event, () => submit(session))}>
    ${icon("plus")}
    <input type="text" name="add" autocomplete="off" enterkeyhint="enter"
      aria-label=${text.addTask} placeholder=${text.addTask} .value=${live(draft.title)}
      @input=${typeInto(session, draft, "title")} @paste=${(event: ClipboardEvent) => paste(session, event)}>
    ${
      noted
        ? noteField(session, draft, "add-note", text.note)
        : iconButton({
            name: "with-note",
            icon: "lines",
            label: text.addNote,
            press: () => showNote(session),
          })
    }
    ${draft.title || noted ? iconButton({ name: "submit", icon: "up", label: text.add, press: () => submit(session) }) : nothing}
  </div>`;
}

export const idleComposer = (text: PanelStrings) =>
  html`<div class="composer field" part="composer">
    ${icon("plus")}<input type="text" disabled aria-label=${text.addTask} placeholder=${text.addTask}>
  </div>`;
