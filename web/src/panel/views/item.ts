import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import type { Item } from "../../model/types.js";
import { chunked } from "../chunks.js";
import { tick } from "../edits.js";
import type { Session } from "../session.js";
import { rowActions } from "./actions.js";
import { answerOf, editorOf } from "./editor.js";
import { mark, outcomesOf, type State, stateOf } from "./icons.js";
import { links } from "./links.js";
import { notes } from "./notes.js";
import { outcomeWords, work } from "./work.js";

const LABELS = { pending: "toDo", current: "inProgress", blocked: "blocked", done: "done" } as const;

function box(session: Session, item: Item, state: State) {
  const shape = mark(state, outcomesOf(item)[0]);
  if (session.readonly) {
    const label = session.text[item.skipped ? "skipped" : LABELS[state]];
    return html`<span class="box" role="img" aria-label=${label}>${shape}</span>`;
  }
  const done = state === "done";
  // The checkbox tells only that the item is done or open. Hidden text describes it only if it is named directly.
  const standing = state === "current" ? session.text.inProgress : outcomeWords(item, session.text);
  return html`<span class="box">
    <input type="checkbox" name="done" aria-label=${item.title} aria-describedby="state-${item.id} about-${item.id}"
      ?checked=${done} .checked=${live(done)}
      @change=${(event: Event) => tick(session, item, event.target as HTMLInputElement)}>
    ${shape}${standing ? html`<span hidden id="state-${item.id}">${standing}</span>` : nothing}
  </span>`;
}

const steeringFields = (session: Session, item: Item) => [
  editorOf(session, "comment", item) ?? answerOf(session, item),
  editorOf(session, "sendBack", item),
  editorOf(session, "insert", item),
];

function row(session: Session, item: Item, kind: "step" | "own") {
  const editor = editorOf(session, kind === "own" ? "edit" : "reword", item);
  if (editor) return html`<div class="row" id="row-${item.id}" role="listitem">${editor}</div>`;
  const state = stateOf(item);
  return html`<div class="row item ${state} ${item.held ? "held" : ""}" id="row-${item.id}"
    part="item ${[state, ...outcomesOf(item)].join(" ")}" role="listitem" aria-current=${state === "current" ? "step" : nothing}>
    ${box(session, item, state)}
    <span class="title" part="title" dir="auto">${item.title}</span>
    ${rowActions(session, kind, item)}${notes(session, item, state, kind === "own")}
    ${work(session, item)}${links(session, item)}
    ${session.steering ? steeringFields(session, item) : nothing}
  </div>`;
}

export const items = (session: Session, entries: readonly Item[], kind: "step" | "own") =>
  html`<div class="entries" role="list">
    ${chunked({ entries, size: 40, epoch: session.epoch, rows: () => 1, draw: (item) => row(session, item, kind) })}
  </div>`;
