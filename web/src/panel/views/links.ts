import { html, nothing } from "lit/html.js";
import type { Item } from "../../model/types.js";
import { isWebAddress, splitAtAddresses } from "../addresses.js";
import type { LinkDetail } from "../api.js";
import type { Session } from "../session.js";
import { icon } from "./icons.js";

/** What is not a web address is a button, and only the app can make it do something. */
function link(session: Session, detail: LinkDetail, content: unknown) {
  const press = (click: MouseEvent) => {
    if (click.button < 2 && !session.emit("chatplan-link", detail)) click.preventDefault();
  };
  return isWebAddress(detail.url)
    ? html`<a class="link" part="link" href=${detail.url} target="_blank" rel="noopener noreferrer" @click=${press} @auxclick=${press}>${content}</a>`
    : html`<button class="link" part="link" @click=${press}>${content}</button>`;
}

export const withAddresses = (session: Session, id: string, note: string) =>
  splitAtAddresses(note).map((piece, place) =>
    place % 2 ? link(session, { id, title: piece, url: piece }, piece) : piece,
  );

export function links(session: Session, { id, links }: Item) {
  if (!links) return nothing;
  const chips = links.map((each) =>
    link(session, { id, ...each }, html`${icon("chain")}<bdi>${each.title}</bdi>`),
  );
  return html`<div class="links">${chips}</div>`;
}
