import { html, nothing } from "lit/html.js";
import type { Session } from "../session.js";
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

/** Sets the agent going, so a double click counts once. */
export const goButton = (label: string, press: () => unknown, of?: string) =>
  html`<button class="text go" name="go" part="go" aria-label=${of ? `${label}: ${of}` : nothing}
    @click=${(click: MouseEvent) => click.detail < 2 && press()}>${label}</button>`;

/** A quiet row that opens a section of the list. */
export const disclosure = (label: unknown, open: boolean, toggle: () => void) =>
  html`<div class="row section">
    <button class="fold" aria-expanded=${open} @click=${toggle}>${icon("chevron")}<span>${label}</span></button>
  </div>`;
