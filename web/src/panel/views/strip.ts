import { html, nothing } from "lit/html.js";
import { storageError } from "../failures.js";
import { fraction, progressWords } from "../progress.js";
import type { Frame, Session } from "../session.js";
import { blockedButton, progressBar } from "./header.js";
import { icon, mark } from "./icons.js";
import { connectionWords } from "./notices.js";
import { emptyStanding, nextMove, nowLine, nowLines } from "./now.js";
import { refusedWords } from "./refused.js";

/** A picture or a number, which a screen reader and a tooltip give in words. */
const sign = (kind: string, words: string, content: unknown) =>
  html`<span class=${kind} role="img" aria-label=${words} title=${words}>${content}</span>`;

/** What the open panel would say at its foot. */
function warnings(session: Session) {
  const { text, memory, plan } = session;
  const status = plan.status();
  const failed = storageError(status) || memory.notice?.failure || memory.unsaved.length > 0;
  const trouble = status.refused.length > 0 ? refusedWords(session, status.refused) : failed && text.failed;
  return [
    session.connection ? sign("unsynced", connectionWords(session), icon("cloud")) : nothing,
    trouble ? sign("trouble", trouble, icon("alert")) : nothing,
  ];
}

function glance({ text }: Session, { summary }: Frame) {
  const { blocked, active, subject } = summary;
  const others = active.length - 1;
  return html`<span class="unseen">${text.heading}: </span>${nowLine(summary, subject, text)}
    ${others > 0 ? sign("tag", text.moreAgents(others), `+${others}`) : nothing}
    ${blocked.length > 0 ? sign("chip", text.blockedCount(blocked.length), [mark("blocked"), blocked.length]) : nothing}`;
}

/**
 * The one line that folds the list. When a compact panel opens, what the line said moves below it, where it leads to
 * the step. A docked panel has no room for that, so its line stays as it is.
 */
export function strip(session: Session, frame: Frame) {
  const { text, open } = session;
  const { docked } = session.host;
  const twoLines = open && !docked;
  const { summary } = frame;
  const { total, blocked } = summary;
  const heading = () => html`${icon("tasks")}<span class="words"><b>${text.heading}</b></span>`;
  return html`<div class="strip" part="header">
      <h2>
        <button class="now" name="open" aria-expanded=${open} @click=${() => session.setOpen(":panel", !open)}>
          ${total > 0 && !twoLines ? glance(session, frame) : heading()}
          ${total > 0 ? sign("count", progressWords(summary, text), fraction(summary)) : emptyStanding(session, frame)}
          ${open || docked ? nothing : warnings(session)}${icon("chevron")}
        </button>
      </h2>
      ${twoLines ? nothing : nextMove(session, frame)}${total > 0 ? progressBar(summary, text) : nothing}
    </div>
    ${twoLines && total > 0 ? html`<div class="situation">${nowLines(session, frame)}${blockedButton(session, blocked)}</div>` : nothing}`;
}
