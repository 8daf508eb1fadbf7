import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import { add } from "../adding.js";
import { fieldKeys } from "../keyboard.js";
import type { PanelStrings } from "../locales/en.js";
import type { Draft } from "../memory.js";
import { pastedLines } from "../paste.js";
import type { Session } from "../session.js";
import { iconButton } from "./buttons.js";
import { textArea, typeInto } from "./fields.js";
import { icon } from "./icons.js";

export async function focusField(session: Session, name: "add" | "add-note"): Promise<void> {
  const { host } = session;
  if (!session.open) session.setOpen(":panel", true);
  session.fieldWanted = true;
  session.refresh();
  await host.updateComplete;
  host.root.querySelector<HTMLElement>(`[name=${name}]`)?.focus();
  session.fieldWanted = false;
}

/** A docked panel stands over the chat's own field, so it shows its own only while that has the focus or text. */
export function showsField({ host, memory, readonly, fieldWanted }: Session): boolean {
  if (readonly) return false;
  const { title, note } = memory.draft;
  return fieldWanted || Boolean(title || note || host.root.activeElement?.closest(".composer"));
}

/** Stands in for a docked panel's field. */
export const addButton = (session: Session) =>
  html`<button class="text" name="new" part="add" @click=${() => focusField(session, "add")}>${icon("plus")}${session.text.addTask}</button>`;

/** Escape in a docked panel's empty field. It goes with the focus, and the button that comes back takes that. */
async function leaveField(session: Session): Promise<void> {
  const focus = (selector: string) => session.host.root.querySelector<HTMLElement>(selector)?.focus();
  focus("[name=open]");
  session.refresh();
  await session.host.updateComplete;
  focus("[name=new]");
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
  focusField(session, "add-note");
}

export function composer(session: Session) {
  const { text } = session;
  const { draft } = session.memory;
  // Once shown, the note stays, also while its text is deleted.
  if (draft.note) session.memory.opened.set(":note", true);
  const noted = session.memory.opened.get(":note");
  const { docked } = session.host;
  const cancel = docked && !draft.title && !draft.note ? () => leaveField(session) : undefined;
  // Safari gives a pressed button no focus. With a tabindex the box takes it, and so a docked panel keeps the field.
  return html`<div class="composer field ${session.memory.pending > 0 ? "saving" : ""} ${draft.title.trim() ? "ready" : ""}"
    part="composer" tabindex=${docked ? -1 : nothing}
    @keydown=${(event: KeyboardEvent) => fieldKeys(event, () => submit(session), cancel)}>
    ${icon("plus")}
    <input type="text" name="add" autocomplete="off" enterkeyhint="enter"
      aria-label=${text.addTask} placeholder=${text.addTask} .value=${live(draft.title)}
      @input=${typeInto(session, draft, "title")} @paste=${(event: ClipboardEvent) => paste(session, event)}>
    ${
      noted
        ? textArea(session, draft, "add-note", text.note)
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
