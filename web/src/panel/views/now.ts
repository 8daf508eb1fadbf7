// The one thing to know about the plan at this moment, and the button that answers it.

import { html, nothing } from "lit/html.js";
import type { Summary } from "../../model/summary.js";
import { continueNow } from "../continuing.js";
import type { Entry } from "../entries.js";
import { reveal } from "../focus.js";
import type { PanelStrings } from "../locales/en.js";
import { endingWords, gapWords, hasGaps } from "../progress.js";
import type { Frame, Session } from "../session.js";
import { approve, approveAll } from "../steering.js";
import { goButton } from "./buttons.js";
import { endingMark, icon, mark } from "./icons.js";

/** For each state of a plan that is not done, its mark and the name of its text. */
const LOOKS = {
  empty: ["pending", "empty"],
  review: ["held", "review"],
  approval: ["held", "approval"],
  waiting: ["current", "waiting"],
  working: ["current", "working"],
  paused: ["current", "paused"],
  next: ["pending", "upNext"],
  blocked: ["blocked", "blocked"],
} as const;

const ending = (summary: Summary, text: PanelStrings) =>
  html`${endingMark(summary)}
    <span class="words"><b class=${hasGaps(summary) ? "partly" : "done"} dir="auto">${endingWords(summary, text)}</b></span>`;

export function nowLine(summary: Summary, subject: Entry | undefined, text: PanelStrings) {
  const { state, done } = summary;
  if (state === "done") return ending(summary, text);
  const [look, name] = LOOKS[state];
  const agent = look === "current" && subject && "agent" in subject && subject.agent;
  // The turning mark already says "Working".
  const label = agent && state === "working" ? agent : agent ? `${text[name]} · ${agent}` : text[name];
  const unstarted = done > 0 ? text.nothingNewStarted : text.nothingStarted;
  return html`${look === "held" ? icon("hand") : mark(look)}
    <span class="words"><b class=${look} dir="auto">${label}</b> <span class="step" dir="auto">${state === "review" ? unstarted : subject?.title}</span></span>`;
}

/** The way on, whenever there is work that nobody is doing: Approve, Answer or Continue. */
export function nextMove(session: Session, { summary: { state, subject }, snapshot }: Frame) {
  const { text } = session;
  if (!session.steering || !subject) return nothing;
  const button = (label: string, press: () => unknown) => goButton({ label, id: subject.id, press });
  if (state === "approval") return button(text.approve, () => approve(session, subject));
  if (state === "review") {
    const several = snapshot.groups.filter((group) => group.held).length > 1;
    return button(several ? text.approveAll : text.approve, () => approveAll(session));
  }
  if (state === "working" || state === "blocked") return nothing;
  if ("blocked" in subject) return button(text.answer, () => reveal(session, subject.id));
  return button(text.continue, () => continueNow(session, { reason: "continue", text: text.sayContinue }));
}

/** What a plan with no items has to tell: that the agent is at work, and that it has dropped steps. */
export const emptyStanding = ({ text }: Session, { summary, activity }: Frame) =>
  html`${activity === "working" ? html`<b class="at-work">${mark("current")}${text.working}</b>` : nothing}
    <span class="count">${gapWords(summary, text)}</span>`;

/** A line for each agent at work, which leads to its step. */
export function nowLines(session: Session, frame: Frame) {
  const { summary } = frame;
  const line = (subject: Entry | undefined) =>
    html`<button class="now" name="now" aria-disabled=${!subject} @click=${() => subject && reveal(session, subject.id)}>
      ${nowLine(summary, subject, session.text)}
    </button>`;
  const subjects = summary.active.length > 0 ? summary.active : [summary.subject];
  return html`<div class="agents">${subjects.map(line)}</div>${nextMove(session, frame)}`;
}
