// How far a task or a plan has come. Work that was skipped or dropped is never passed off as done.

import { tally } from "../model/tally.js";
import type { Group, Removed } from "../model/types.js";
import { dotted } from "./dotted.js";
import type { PanelStrings } from "./locales/en.js";

export interface Progress {
  /** With the skipped ones. */
  readonly done: number;
  readonly total: number;
  readonly skipped: number;
  readonly dropped: number;
}

export const progressOf = (group: Group, dropped: readonly Removed[]): Progress => ({
  ...tally(group.todos),
  dropped: dropped.filter((step) => step.group === group.title).length,
});

/** What the panel counts as done. */
export const carriedOut = ({ done, skipped }: Progress) => done - skipped;

export const hasGaps = ({ skipped, dropped }: Progress) => skipped + dropped > 0;

/** "5/7" */
export const fraction = (progress: Progress) => `${carriedOut(progress)}/${progress.total}`;

/** "5 of 7 done" */
export const doneWords = (progress: Progress, text: PanelStrings) =>
  text.progress(carriedOut(progress), progress.total);

/** "1 skipped · 2 dropped", or nothing. */
export const gapWords = ({ skipped, dropped }: Progress, text: PanelStrings) =>
  dotted(skipped > 0 && text.skippedCount(skipped), dropped > 0 && text.droppedCount(dropped));

/** "5 of 7 done · 1 skipped" */
export const progressWords = (progress: Progress, text: PanelStrings) =>
  dotted(doneWords(progress, text), gapWords(progress, text));

/** "All done", or "Done · 1 skipped". */
export const endingWords = (progress: Progress, text: PanelStrings) =>
  hasGaps(progress) ? dotted(text.done, gapWords(progress, text)) : text.allDone;
