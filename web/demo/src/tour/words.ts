// What the tour says of the plan. Every sentence comes from the plan as it stands, so none claims more than it shows.

import { type Item, type Plan, summarize } from "chatplan";
import type { Edit } from "../edits.js";
import { isOpen, itemsOf } from "../entries.js";

const VERBS: Record<Edit["kind"], string> = {
  added: "added",
  approved: "approved",
  answered: "answered",
  sent_back: "sent back",
  removed: "removed",
  ticked: "ticked",
  reworded: "reworded a step as",
  commented: "commented on",
};

const MOST_EDITS_NAMED = 3;

export const NOT_UNDERSTOOD =
  "I'm a script, not a model, and I don't understand that. I follow only my suggestions and what you do in the Tasks panel.";

export function remarksOn(edits: readonly Edit[]): string[] {
  if (edits.length > MOST_EDITS_NAMED) return [`I see your ${edits.length} changes to the plan.`];
  return edits.map(({ kind, title }) => `I see that you ${VERBS[kind]} “${title}”.`);
}

export function remarksOnStarting({ title, userNote }: Item): string[] {
  if (!userNote) return [];
  return [
    `On “${title}” you wrote “${userNote}”. A model would go by that, but I can only keep to my script.`,
  ];
}

/** What is left open, and how the user can go on with it. */
export function waysOn(plan: Plan): string[] {
  const snapshot = plan.snapshot();
  const status = plan.status();
  const { state, active, blocked } = summarize(snapshot, status);
  if (state === "review") {
    return [
      "Nothing has started. From a step's menu in the Tasks panel, try Comment, Remove or Ask me first. Then approve the plan there.",
    ];
  }
  const entries = [...snapshot.groups, ...itemsOf(snapshot)];
  const held = entries.find((entry) => entry.held && isOpen(entry));
  const next = active[0] ?? entries.find(({ id }) => id === status.next);
  return [
    held && `“${held.title}” needs your approval. Only Approve in the Tasks panel gives it.`,
    blocked[0] && `“${blocked[0].title}” waits for your answer. Write it under that step in the Tasks panel.`,
    next && `“${next.title}” is still open. To go on with the plan, press Continue in the Tasks panel.`,
  ].filter((sentence) => sentence !== undefined);
}

export function closingWords(plan: Plan): string[] {
  const { total, done, skipped } = summarize(plan.snapshot(), plan.status());
  if (done < total) return waysOn(plan);
  if (total === 0) return ["The plan is empty, so I have nothing to do."];
  if (skipped === 0) return ["That's everything in the plan."];
  return [
    `Nothing is left open, but ${skipped === 1 ? "1 item was" : `${skipped} items were`} skipped, not done.`,
  ];
}
