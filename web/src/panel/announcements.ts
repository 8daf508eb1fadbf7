import type { Snapshot } from "../model/types.js";
import { dotted } from "./dotted.js";
import type { PanelStrings } from "./locales/en.js";
import { endingWords, gapWords, progressOf } from "./progress.js";
import type { Frame } from "./session.js";

function newlyFinished(was: Snapshot, now: Snapshot) {
  return now.groups.find((group, place) => {
    if (group.status !== "done" || group === was.groups[place]) return false;
    return was.groups.some((old) => old.id === group.id && old.status !== "done");
  });
}

/** What a screen reader should hear of a change. Single steps pass in silence: the chat is speaking too. */
export function announce(was: Frame, now: Frame, text: PanelStrings): string | undefined {
  const [before, { state, subject, blocked, done, total }] = [was.summary, now.summary];
  if (!was.loaded) return undefined;
  if (now.overdue && !was.overdue) return now.overdue;
  if (state === "review" && before.state !== state) return text.review;
  const needsUser = state === "approval" || state === "waiting";
  if (needsUser && subject && (before.state !== state || before.subject?.id !== subject.id)) {
    return `${text[state]}: ${subject.title}`;
  }
  if (now.snapshot === was.snapshot) return undefined;

  const known = new Set(before.blocked.map((item) => item.id));
  const stuck = blocked.find((item) => !known.has(item.id));
  if (stuck) return `${text.blocked}: ${stuck.title}`;

  // Dropping the last open steps ends a task too.
  const progressed = done > before.done || now.summary.dropped > before.dropped;
  if (progressed && total === 0) return gapWords(now.summary, text);
  if (progressed && done === total) return endingWords(now.summary, text);
  const finished = progressed && newlyFinished(was.snapshot, now.snapshot);
  if (finished)
    return dotted(text.finished(finished.title), gapWords(progressOf(finished, now.dropped), text));
  if (before.total === 0 && now.snapshot.groups.length > 0) return text.planned(total);
  return undefined;
}
