// "Add a step below". The engine reads a text of several lines as a list.

import { continueForStep } from "./continuing.js";
import { attempt } from "./failures.js";
import type { Editing } from "./memory.js";
import { stepToFollow } from "./put-back.js";
import type { Session } from "./session.js";

/** The text leaves the editor once it is saved. With no task left to take them, the steps become items of the user's. */
export async function insertSteps(session: Session, editing: Editing): Promise<void> {
  const { user, steer } = session.plan;
  const { title } = editing;
  const isList = title.trim().includes("\n");
  const after = stepToFollow(session, editing.lastAdded ?? editing.id, editing.group);
  const addOwn = () => (isList ? user.paste(title) : user.add({ title }));
  const result = await attempt(session, after ? steer.insert({ title, after }) : addOwn());
  if (!result) return;
  editing.lastAdded = result.item?.id;
  editing.title = editing.title.replace(title, "");
  if (result.hints.some(({ code }) => code === "not_applied")) session.notify({ text: result.text });
  if (!isList) continueForStep(session, result.item);
}
