import { html, nothing } from "lit/html.js";
import type { Summary } from "../../model/summary.js";
import type { Item } from "../../model/types.js";
import { reveal } from "../focus.js";
import type { PanelStrings } from "../locales/en.js";
import type { Frame, Session } from "../session.js";
import { copy, download } from "../transfer.js";
import { iconButton } from "./buttons.js";
import { nowLines } from "./now.js";

export const progressBar = ({ done, total }: Summary, text: PanelStrings) =>
  html`<progress part="progress" class=${done === total ? "full" : ""} max=${total} value=${done}
    aria-label=${text.progress(done, total)}></progress>`;

/** Each press goes to the next blocked item. */
export function blockedButton(session: Session, blocked: readonly Item[]) {
  if (blocked.length === 0) return nothing;
  const visit = () => {
    const next = blocked[(blocked.findIndex(({ id }) => id === session.visited) + 1) % blocked.length];
    session.visited = next?.id;
    if (next) reveal(session, next.id);
  };
  return html`<button class="chip" name="blocked" @click=${visit}>${session.text.blockedCount(blocked.length)}</button>`;
}

const transferButtons = (session: Session) =>
  html`<span class="tools" part="tools">
    ${iconButton({ name: "copy", icon: "copy", label: session.text.copy, press: () => copy(session) })}
    ${iconButton({ name: "download", icon: "download", label: session.text.download, press: () => download(session) })}
  </span>`;

/** The app's own buttons, and with a session the panel's. */
export const tools = (session?: Session) =>
  html`<span class="buttons"><slot name="actions"></slot>${session ? transferButtons(session) : nothing}</span>`;

export const bareHeader = (text: PanelStrings) =>
  html`<div class="header" part="header"><div class="top"><h2>${text.heading}</h2>${tools()}</div></div>`;

/** With one agent its height is the same in every state of a plan with items, so the list never jumps. */
export function header(session: Session, frame: Frame) {
  const { text } = session;
  const { done, total, blocked } = frame.summary;
  if (total === 0) return bareHeader(text);
  return html`<div class="header" part="header">
    <div class="top">
      <h2>${text.heading}</h2>
      <span class="count">${text.progress(done, total)}</span>
      <span class="count short" aria-hidden="true">${done}/${total}</span>
      ${blockedButton(session, blocked)}${tools(session)}
    </div>
    ${progressBar(frame.summary, text)}
    <div class="situation">${nowLines(session, frame)}</div>
  </div>`;
}
