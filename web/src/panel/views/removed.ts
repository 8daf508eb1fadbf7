// The two folds under the list: what the agent dropped, and what the user removed.

import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import { html, nothing } from "lit/html.js";
import type { Removed } from "../../model/types.js";
import { restore } from "../edits.js";
import { focusRow } from "../focus.js";
import { disarm } from "../presses.js";
import type { Session } from "../session.js";
import { disclosure, iconButton } from "./buttons.js";

type Fold = "dropped" | "removed";

/** The button is about to go, so focus moves to the row that takes its place. */
async function restoreRow(session: Session, entry: Removed, fold: Fold): Promise<void> {
  const { root } = session.host;
  const rows = () => [...root.querySelectorAll<HTMLElement>(`[part=${fold}] .row`)];
  const place = rows().findIndex((row) => row.matches(":focus-within"));
  await restore(session, entry);
  await session.host.updateComplete;
  if (place >= 0 && root.activeElement?.matches(".panel,[name=restore]")) {
    focusRow(rows()[place] ?? rows().at(-1));
    disarm(root.activeElement);
  }
}

function row(session: Session, entry: Removed, fold: Fold, kind = "") {
  const { text } = session;
  const about = entry.todos ? text.steps(entry.todos.length) : entry.group;
  const press = () => restoreRow(session, entry, fold);
  return html`<li class="row ${kind}">
    <span class="title"><bdi>${entry.title}</bdi>${about ? html` <small><bdi>${about}</bdi></small>` : nothing}</span>
    ${session.readonly ? nothing : iconButton({ name: "restore", icon: "restore", label: text.restore, of: entry.title, press })}
  </li>`;
}

function section(session: Session, fold: Fold, entries: readonly Removed[], heading: string) {
  const key = `:${fold}`;
  const open = session.memory.opened.get(key) ?? false;
  const label = html`${heading} <span class="count">${entries.length}</span>`;
  const withSteps = (entry: Removed) =>
    html`${row(session, entry, fold)}${entry.todos?.map((step) => row(session, step, fold, "inner"))}`;
  return html`<div class="removed" part=${fold}>
    ${disclosure(label, open, () => session.setOpen(key, !open))}
    ${open ? html`<ul>${repeat(entries, (entry) => entry.id, withSteps)}</ul>` : nothing}
  </div>`;
}

export function removedItems(session: Session) {
  const removed = session.plan.removed();
  if (removed.length === 0 || session.readonly) return nothing;
  return guard([removed, session.epoch], () =>
    section(session, "removed", removed, session.text.removedList),
  );
}

/** The server keeps their titles from a viewer who may only read, so that one gets the counts alone. */
export function droppedSteps(session: Session) {
  const dropped = session.plan.dropped();
  if (dropped.length === 0 || session.plan.status().roles?.every((role) => role === "read")) return nothing;
  return guard([dropped, session.epoch], () =>
    section(session, "dropped", dropped, session.text.droppedList),
  );
}
