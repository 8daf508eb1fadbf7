// "Add a step below". Each line of its field is a step.

import { continueForStep } from "./continuing.js";
import { attempt } from "./failures.js";
import type { Editing } from "./memory.js";
import { stepToFollow } from "./put-back.js";
import type { Session } from "./session.js";

/** A bullet or a number, a box, or both. The group is the tick. */
const LIST_MARKS = /^(?:(?:[-*+•]|\d+[.)])\s+)?(?:\[(?: |(x))\]\s+)?/i;

/**
 * Each line leaves the editor once it is saved, so after a failure just the rest is there. With no task left to take
 * them, the steps become items of the user's.
 */
export async function insertSteps(session: Session, editing: Editing): Promise<void> {
  const { user, steer } = session.plan;
  const lines = editing.title.match(/\S.*/g) ?? [];
  for (const line of lines) {
    const title = line.replace(LIST_MARKS, "");
    const after = stepToFollow(session, editing.lastAdded ?? editing.id, editing.group);
    const step = (await attempt(session, after ? steer.insert({ title, after }) : user.add({ title })))?.item;
    if (!step) break;
    editing.lastAdded = step.id;
    editing.title = editing.title.replace(line, "").trimStart();
    if (LIST_MARKS.exec(line)?.[1]) await attempt(session, user.update(step.id, { status: "done" }));
    else if (lines.length === 1) continueForStep(session, step);
  }
}
