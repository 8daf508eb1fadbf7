import { keyed } from "lit/directives/keyed.js";
import { html, nothing } from "lit/html.js";
import { storageError } from "../failures.js";
import { panelKeys } from "../keyboard.js";
import { notePlace } from "../scroll.js";
import type { Frame, Host, Session } from "../session.js";
import { importFile } from "../transfer.js";
import { menu } from "./actions.js";
import { addButton, composer, idleComposer, showsField } from "./composer.js";
import { bareHeader, header, tools } from "./header.js";
import { icon } from "./icons.js";
import { lane, tasks } from "./list.js";
import { clearButton, notices, overdueLine, syncLine } from "./notices.js";
import { droppedSteps, removedItems } from "./removed.js";
import { strip } from "./strip.js";

/** From this many items, the list offers to clear what is finished. Long notes can fill a plan that has far under 10,000. */
const LONG_PLAN = 100;

/** `hide-empty` never hides a failure, dropped steps, the way back from a removal, or what the user is typing. */
export function hasNothingToShow(session: Session, { summary }: Frame): boolean {
  const { plan, memory, readonly } = session;
  if (session.host.docked && session.shutOut) return true;
  if (summary.total + summary.dropped > 0 || memory.notice || memory.hasText) return false;
  if (!readonly && plan.removed().length > 0) return false;
  return !storageError(plan.status()) && plan.status().refused.length === 0;
}

function importButton(session: Session) {
  const picked = (event: Event) => {
    const input = event.target as HTMLInputElement;
    if (input.files?.[0]) importFile(session, input.files[0]);
    // Picking the same file again, once it is mended, has to count as a change.
    input.value = "";
  };
  const pick = () => session.host.root.querySelector<HTMLElement>("[type=file]")?.click();
  return html`<button class="text" name="import" part="import" @click=${pick}>${icon("upload")}${session.text.import}</button>
    <input type="file" hidden accept=".md,.markdown,.txt,.json,text/*,application/json" @change=${picked}>`;
}

const loading = ({ text }: Session) => html`<p class="empty loading">${text.loading}</p>`;

/** In place of the list and the field. A denial from an earlier visit may be over, so it waits for the server. */
function noAccess(session: Session) {
  const { text } = session;
  const { sync } = session.plan.status();
  const words =
    sync === "deleted"
      ? html`<b>${text.syncDeleted}</b>`
      : html`<b>${text.noAccess}</b><bdi>${text.noAccessHint}</bdi>`;
  return html`<div class="list" part="list" role="status">
    ${sync === "connecting" ? loading(session) : html`<div class="empty" part="denied">${icon("lock")}<p>${words}</p></div>`}
  </div>`;
}

/** A plan that could not be read is never shown as an empty one, nor one that the server may yet deny. */
function empty(session: Session, { loaded }: Frame) {
  const { text } = session;
  const { error, sync, roles } = session.plan.status();
  if (!loaded) return error ? nothing : loading(session);
  if (sync === "connecting" && !roles) return loading(session);
  // A file holds both the agent's steps and the user's items.
  const mayImport = !session.readonly && session.may("agent");
  return html`<div class="empty" part="empty">
    <slot name="empty">${icon("tasks")}<p><b>${text.empty}</b><bdi>${text.emptyHint}</bdi></p></slot>
    ${mayImport ? importButton(session) : nothing}
  </div>`;
}

/** A read-only list may hold no control, so it takes focus itself, to be scrolled by keyboard. */
function list(session: Session, frame: Frame, end?: unknown) {
  const { snapshot, summary } = frame;
  const showsEmpty = summary.total + summary.dropped === 0 && !session.host.docked;
  const noticeOffersClearing = session.memory.notice?.clearing === "offer";
  return html`<div class="list" part="list" tabindex=${session.readonly ? 0 : nothing}
    @scroll=${(event: Event) => notePlace(session, event.target as Element)}>
    ${showsEmpty ? empty(session, frame) : nothing}
    ${tasks(session, snapshot)}${lane(session, snapshot.todos)}
    ${summary.total >= LONG_PLAN && !noticeOffersClearing ? clearButton(session) : nothing}${droppedSteps(session)}${removedItems(session)}${end}
  </div>`;
}

const footer = (session: Session, field: unknown) =>
  html`<div class="footer">${notices(session)}${overdueLine(session)}${field}${syncLine(session)}</div>`;

/** The way to add a task, and the buttons for which a strip has no room. */
const lastLine = (session: Session, { summary }: Frame, adding: unknown) =>
  html`<div class="last">
    ${session.readonly ? nothing : adding}${session.folds ? tools(summary.total > 0 ? session : undefined) : nothing}
  </div>`;

function body(session: Session, frame: Frame) {
  if (!session.open) return frame.overdue ? html`<div class="footer">${overdueLine(session)}</div>` : nothing;
  if (session.shutOut) return noAccess(session);
  return [list(session, frame), footer(session, lastLine(session, frame, composer(session)))];
}

/** Its last line scrolls with the rows, to leave them the room. Its messages show also while it is folded. */
function dockedBody(session: Session, frame: Frame) {
  if (session.shutOut) return nothing;
  if (!session.open) return [nothing, footer(session, nothing)];
  if (showsField(session)) return [list(session, frame), footer(session, composer(session))];
  return [list(session, frame, lastLine(session, frame, addButton(session))), footer(session, nothing)];
}

export function panel(session: Session, frame: Frame) {
  const { docked } = session.host;
  const { readonly } = session;
  const keys = (event: KeyboardEvent) => panelKeys(session, event);
  const mode = frame.steering ? "editable steering" : readonly ? "" : "editable";
  const editing = [...session.memory.editors.values()].some(({ kind }) => kind !== "answer");
  return html`<section class="panel ${frame.activity} ${mode} ${editing ? "editing" : ""} ${docked ? "docked" : ""}" part="panel" tabindex="-1"
    aria-label=${session.text.heading} @keydown=${keys}>
    ${session.folds ? strip(session, frame) : header(session, frame)}
    ${docked ? dockedBody(session, frame) : body(session, frame)}${menu(session)}
    <div class="unseen" role="status">${keyed(session.speech, html`<span>${session.speech?.text}</span>`)}</div>
  </section>`;
}

/** The panel while it has no plan. */
export const unattached = ({ text, compact, readonly }: Host) =>
  html`<section class="panel" part="panel" tabindex="-1" aria-label=${text.heading}>
    ${bareHeader(text)}
    ${compact || readonly ? nothing : html`<div class="list"></div><div class="footer">${idleComposer(text)}</div>`}
  </section>`;
