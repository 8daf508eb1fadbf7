import { html, nothing } from "lit/html.js";
import type { Item } from "../../model/types.js";
import type { Session } from "../session.js";
import { approveButton } from "./buttons.js";
import { icon, type State } from "./icons.js";
import { withAddresses } from "./links.js";

/** Judged by the text and not by measuring, which would force a layout for every row. */
const isLong = (note = "") => note.length > 240 || note.split("\n", 6).length > 5;

export const holdTag = ({ text }: Session) =>
  html`<span class="tag hold" part="hold">${icon("hand")}${text.hold}</span>`;

/** What is special about an item: who works on it, and that it is held. */
function tags(session: Session, item: Item, state: State) {
  const { agent, held } = item;
  const name = state === "current" && agent;
  if (!name && !held) return nothing;
  return html`<p class="tags">
    ${name ? html`<bdi class="tag" part="agent">${name}</bdi>` : nothing}${held ? holdTag(session) : nothing}
    ${held && session.steering ? approveButton(session, item) : nothing}
  </p>`;
}

/** All that stands under an item's title and describes it. */
export function notes(session: Session, item: Item, state: State, own: boolean) {
  const { text, memory } = session;
  // The label has a direction of its own. The paragraph takes the note's, and so does the colon between the two.
  const note = (words: string | undefined, label: string | false, kind = "") =>
    words || kind === "reason"
      ? html`<p class="note ${kind}" part="note" dir="auto">${label ? html`<b><bdi>${label}</bdi></b> ` : nothing}${withAddresses(session, item.id, words ?? "")}</p>`
      : nothing;
  const blocked = state === "blocked";
  const agents = own ? item.agentNote : item.note;
  const agentsLabel = item.skipped ? text.skipped : own && text.agentNote;
  const commenting = session.steering && memory.editors.has(`comment-${item.id}`);
  const long = [item.note, item.agentNote, item.userNote].some(isLong);
  const open = memory.opened.get(item.id) ?? false;
  return html`<div class="about ${long && !open ? "clamped" : ""}" id="about-${item.id}">
      ${own ? note(item.note, false) : nothing}
      ${blocked ? note(agents, text.blocked, "reason") : note(agents, agentsLabel)}
      ${commenting ? nothing : note(item.userNote, text.you, "yours")}
      ${tags(session, item, state)}
    </div>
    ${
      long
        ? html`<button class="more" name="more" aria-expanded=${open} @click=${() => session.setOpen(item.id, !open)}>
            ${open ? text.showLess : text.showMore}
          </button>`
        : nothing
    }`;
}
