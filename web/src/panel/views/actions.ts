import { repeat } from "lit/directives/repeat.js";
import { html, nothing } from "lit/html.js";
import { type Action, actionsOf, isMovable } from "../actions.js";
import { drag } from "../drag.js";
import { openEditor } from "../editors.js";
import { remove } from "../edits.js";
import type { Entry, Located } from "../entries.js";
import { closeMenu, menuClosed, menuKeys, toggleMenu } from "../menu.js";
import type { Session } from "../session.js";
import { iconButton } from "./buttons.js";
import { icon } from "./icons.js";

const grip = (session: Session, { id }: Entry) =>
  html`<span class="icon grip" title=${session.text.drag} aria-hidden="true"
    @pointerdown=${(event: PointerEvent) => drag(session, id, event)}>${icon("grip")}</span>`;

/** As the menu's `popovertarget`, a press on it does not count as a press elsewhere, which closes the menu. */
function menuButton(session: Session, { id, title }: Entry) {
  const { actions } = session.text;
  const press = (click: MouseEvent) => {
    click.preventDefault();
    toggleMenu(session, id, click.currentTarget as HTMLElement);
  };
  return html`<button class="icon" name="menu" popovertarget="menu" aria-haspopup="menu" aria-expanded="false"
    title=${actions} aria-label="${actions}: ${title}" @click=${press}>${icon("dots")}</button>`;
}

function plainButtons(session: Session, entry: Entry, own: boolean) {
  const { text } = session;
  const edit = () => openEditor(session, "edit", entry);
  const of = entry.title;
  return [
    own ? iconButton({ name: "edit", icon: "edit", label: text.edit, of, press: edit }) : nothing,
    iconButton({
      name: "remove",
      icon: "close",
      label: text.remove,
      of,
      press: () => remove(session, entry),
    }),
  ];
}

/** What stands at the end of a row. With steering there is too much for buttons, so it is all in the menu. */
export function rowActions(session: Session, kind: Located["kind"], entry: Entry) {
  if (session.readonly) return nothing;
  return html`<span class="actions">
    ${isMovable(session, kind, entry.status === "done") ? grip(session, entry) : nothing}
    ${session.steering ? menuButton(session, entry) : plainButtons(session, entry, kind === "own")}
  </span>`;
}

function choice(session: Session, { name, label, run }: Action) {
  const press = () => {
    closeMenu(session);
    run();
  };
  return html`<button role="menuitem" name="do-${name}" tabindex="-1" @click=${press}>${icon(name)}${label}</button>`;
}

export function menu(session: Session) {
  if (!session.steering) return nothing;
  const actions = session.menu ? actionsOf(session, session.menu.id) : [];
  return html`<div id="menu" part="menu" popover role="menu" aria-label=${session.menu?.button.ariaLabel ?? nothing}
    @beforetoggle=${({ newState }: ToggleEvent) => newState === "closed" && menuClosed(session)}
    @keydown=${(event: KeyboardEvent) => menuKeys(session, event)}>
    ${repeat(
      actions,
      ({ label }) => label,
      (action) => choice(session, action),
    )}
  </div>`;
}
