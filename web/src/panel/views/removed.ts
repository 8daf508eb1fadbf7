import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import { html, nothing } from "lit/html.js";
import type { Removed } from "../../model/types.js";
import { restore } from "../edits.js";
import { focusRow } from "../focus.js";
import type { Session } from "../session.js";
import { disclosure, iconButton } from "./buttons.js";

/** The button is about to go, so focus moves to the row that takes its place. */
async function restoreRow(session: Session, entry: Removed): Promise<void> {
  const { root } = session.host;
  const rows = () => [...root.querySelectorAll<HTMLElement>(".removed .row")];
  const place = rows().findIndex((row) => row.matches(":focus-within"));
  await restore(session, entry);
  await session.host.updateComplete;
  if (place >= 0 && root.activeElement?.matches(".panel,[name=restore]")) {
    focusRow(rows()[place] ?? rows().at(-1));
  }
}

function row(session: Session, entry: Removed, kind: string) {
  const { text } = session;
  const about = entry.todos ? text.steps(entry.todos.length) : entry.group;
  const press = () => restoreRow(session, entry);
  return html`<li class="row ${kind}">
    <span class="title"><bdi>${entry.title}</bdi>${about ? html` <small><bdi>${about}</bdi></small>` : nothing}</span>
    ${iconButton({ name: "restore", icon: "restore", label: text.restore, of: entry.title, press })}
  </li>`;
}

function section(session: Session, removed: readonly Removed[]) {
  const open = session.memory.opened.get(":removed") ?? false;
  const label = html`${session.text.removedList} <span class="count">${removed.length}</span>`;
  const withSteps = (entry: Removed) =>
    html`${row(session, entry, "")}${entry.todos?.map((step) => row(session, step, "inner"))}`;
  return html`<div class="removed" part="removed">
    ${disclosure(label, open, () => session.setOpen(":removed", !open))}
    ${open ? html`<ul>${repeat(removed, (entry) => entry.id, withSteps)}</ul>` : nothing}
  </div>`;
}

export function removedItems(session: Session) {
  const removed = session.plan.removed();
  if (removed.length === 0 || session.readonly) return nothing;
  return guard([removed, session.epoch], () => section(session, removed));
}
