import { html, nothing } from "lit/html.js";
import type { Entry } from "../entries.js";
import { disarm } from "../presses.js";
import type { Session } from "../session.js";
import { approve } from "../steering.js";
import { type IconName, icon } from "./icons.js";

export interface IconButton {
  name: string;
  icon: IconName;
  label: string;
  /** The title of what it acts on, which tells it from the same button in other rows. */
  of?: string;
  press: (click: MouseEvent) => unknown;
}

export const iconButton = ({ name, icon: shape, label, of, press }: IconButton) =>
  html`<button class="icon" name=${name} title=${label} aria-label=${of ? `${label}: ${of}` : label} @click=${press}>
    ${icon(shape)}
  </button>`;

export const dismissButton = (session: Session, press: () => unknown) =>
  iconButton({ name: "dismiss", icon: "close", label: session.text.dismiss, press });

export const textButton = (name: string, label: string, press: () => unknown) =>
  html`<button class="text" name=${name} @click=${press}>${label}</button>`;

interface GoButton {
  label: string;
  /** The id of what it acts on, which tells it from a button with the same label that takes its place. */
  id?: string;
  of?: string;
  press: () => unknown;
}

/** Sets the agent going, so a double click or a key pressed twice counts once. */
export function goButton({ label, id, of, press }: GoButton) {
  const pressOnce = (click: MouseEvent) => {
    disarm(click.currentTarget as Element);
    if (click.detail < 2) press();
  };
  return html`<button class="text go" name="go" part="go" value="${label} ${id}"
    aria-label=${of ? `${label}: ${of}` : nothing} @click=${pressOnce}>${label}</button>`;
}

/** On the row of a held item or task. */
export const approveButton = (session: Session, entry: Entry) =>
  goButton({ label: session.text.approve, of: entry.title, press: () => approve(session, entry) });

/** A quiet row that opens a section of the list. */
export const disclosure = (label: unknown, open: boolean, toggle: () => void) =>
  html`<div class="row section">
    <button class="fold" aria-expanded=${open} @click=${toggle}>${icon("chevron")}<span>${label}</span></button>
  </div>`;
