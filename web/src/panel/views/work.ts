// The record of the tools that ran under an item: one quiet line, which opens to a list.

import { html, nothing } from "lit/html.js";
import type { Item } from "../../model/types.js";
import { secondsBetween } from "../clock.js";
import { dotted } from "../dotted.js";
import type { PanelStrings } from "../locales/en.js";
import type { Session } from "../session.js";
import { icon, outcomesOf } from "./icons.js";

type Work = NonNullable<Item["work"]>;

/** A model chooses the name, which may be one that every object has, such as `constructor`. */
function nameOf({ host }: Session, tool: string): string {
  const names = host.toolNames ?? {};
  return (Object.hasOwn(names, tool) && names[tool]) || tool;
}

/** That a done item was checked, or finished after a failure. */
export function outcomeWords(item: Item, text: PanelStrings): string {
  const outcomes = outcomesOf(item);
  return dotted(
    outcomes.includes("checked") && text.checked,
    outcomes.includes("failed") && text.afterFailure,
  );
}

/** "3 calls · 42 s". A step that needed no tool has nothing to explain, so it gets no "0 calls". */
function effortWords({ work, startedAt, finishedAt }: Item, text: PanelStrings): string {
  if (!work) return "";
  const runs = work.reduce((sum, tool) => sum + tool.runs, 0);
  const seconds = startedAt && finishedAt ? secondsBetween(startedAt, Date.parse(finishedAt)) : 0;
  return dotted(text.calls(runs), seconds > 0 && text.duration(seconds));
}

function lineOf(session: Session, item: Item): string {
  const { text } = session;
  if (item.status !== "in_progress" || !item.lastTool) {
    return dotted(outcomeWords(item, text), effortWords(item, text));
  }
  const latest = nameOf(session, item.lastTool);
  return item.lastFailed ? text.toolFailed(latest) : latest;
}

function toolList(session: Session, work: Work) {
  const { text } = session;
  const line = ({ tool, runs, failures }: Work[number]) =>
    html`<li><bdi>${nameOf(session, tool)}</bdi> <bdi>${dotted(text.calls(runs), failures > 0 && text.failedCount(failures))}</bdi></li>`;
  return html`<ul>${work.map(line)}</ul>`;
}

/** The running time stands outside the button, since a screen reader repeats a focused control whose name changes. */
export function work(session: Session, item: Item) {
  const timed = item.status === "in_progress" && item.startedAt;
  const line = lineOf(session, item);
  if (!timed && !line) return nothing;
  const key = `work-${item.id}`;
  const open = session.memory.opened.get(key) ?? false;
  const words = line ? html`<bdi>${line}</bdi>` : nothing;
  const toggle = () => session.setOpen(key, !open);
  return html`<div class="work" part="work">
    <p>
      ${timed ? html`<bdi class="clock" role="timer"></bdi>` : nothing}
      ${item.work ? html`<button name="work" aria-expanded=${open} @click=${toggle}>${words}${icon("chevron")}</button>` : words}
    </p>
    ${open && item.work ? toolList(session, item.work) : nothing}
  </div>`;
}
