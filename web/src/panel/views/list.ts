import { guard } from "lit/directives/guard.js";
import { html, nothing } from "lit/html.js";
import { tally } from "../../model/tally.js";
import type { Group, Item, Snapshot } from "../../model/types.js";
import { chunked } from "../chunks.js";
import { groupOf } from "../entries.js";
import { idsInUse } from "../focus.js";
import {
  carriedOut,
  doneWords,
  endingWords,
  fraction,
  gapWords,
  hasGaps,
  type Progress,
  progressOf,
} from "../progress.js";
import type { Session } from "../session.js";
import { rowActions } from "./actions.js";
import { approveButton, disclosure } from "./buttons.js";
import { editorOf } from "./editor.js";
import { endingMark, icon, mark, pie } from "./icons.js";
import { items } from "./item.js";
import { holdTag } from "./notes.js";

/** How many finished tasks stay in view above the open work. */
const RECENT = 3;

const isOpen = (session: Session, group: Group) =>
  session.memory.opened.get(group.id) ?? group.status !== "done";

/** How far the task has come, or that it waits for the user. */
function standing(session: Session, group: Group, progress: Progress, open: boolean) {
  if (group.held && group.status !== "done") {
    return session.steering ? approveButton(session, group) : holdTag(session);
  }
  const { blocked, active } = tally(group.todos);
  const hidden = open ? undefined : active.length > 0 ? "current" : blocked.length > 0 && "blocked";
  const unfinished = hidden ? mark(hidden) : pie(carriedOut(progress), progress.total);
  return html`<span class="gauge">${group.status === "done" ? endingMark(progress) : unfinished}</span>`;
}

function head(session: Session, group: Group, open: boolean) {
  const editor = editorOf(session, "reword", group);
  if (editor) return html`<div class="row" id="row-${group.id}">${editor}</div>`;
  const { text, plan } = session;
  const progress = progressOf(group, plan.dropped());
  const gaps = group.status === "done" ? endingWords(progress, text) : gapWords(progress, text);
  return html`<div class="row head" id="row-${group.id}">
    <h3 part="group-title">
      <button class="fold" name="fold" aria-expanded=${open} @click=${() => session.setOpen(group.id, !open)}>
        ${icon("chevron")}
        <span class="title" dir="auto">${group.title}${hasGaps(progress) ? html` <small><bdi>${gaps}</bdi></small>` : nothing}</span>
        <span class="count" role="img" aria-label=${doneWords(progress, text)}>${fraction(progress)}</span>
      </button>
    </h3>
    ${standing(session, group, progress, open)}${rowActions(session, "group", group)}
  </div>`;
}

function task(session: Session, group: Group) {
  const finished = group.status === "done";
  const open = isOpen(session, group);
  return html`<div class="group ${finished ? "finished" : group.held ? "held" : ""} ${open ? "open" : ""}" part="group">
    ${head(session, group, open)}${open ? items(session, group.todos, "step") : nothing}
  </div>`;
}

/** How many finished tasks at the top can fold into one line. One that has the focus or an editor never does. */
function countEarlier(session: Session, snapshot: Snapshot, all: boolean): number {
  const { groups } = snapshot;
  const firstOpen = groups.findIndex((group) => group.status !== "done");
  let count = (firstOpen < 0 ? groups.length : firstOpen) - RECENT;
  for (const id of count > 0 && !all ? idsInUse(session) : []) {
    const inUse = groupOf(snapshot, id);
    if (inUse) count = Math.min(count, groups.indexOf(inUse));
  }
  return count > 1 ? count : 0;
}

export function tasks(session: Session, snapshot: Snapshot) {
  const all = session.memory.opened.get(":earlier") ?? false;
  const earlier = countEarlier(session, snapshot, all);
  // Copied first, because slicing a frozen array is slow in V8.
  const groups = [...snapshot.groups].slice(all ? 0 : earlier);
  const toggle = () => session.setOpen(":earlier", !all);
  return html`${earlier ? disclosure(session.text.earlier(earlier), all, toggle) : nothing}
    <div class="entries">${chunked({
      entries: groups,
      size: 10,
      epoch: session.epoch,
      rows: (group) => 1 + (isOpen(session, group) ? group.todos.length : 0),
      draw: (group) => task(session, group),
    })}</div>`;
}

export const lane = (session: Session, todos: readonly Item[]) =>
  guard([todos, session.epoch], () =>
    todos.length === 0
      ? nothing
      : html`<div class="lane" part="lane"><h3>${session.text.userLane}</h3>${items(session, todos, "own")}</div>`,
  );
