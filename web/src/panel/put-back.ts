import type { Plan, RefusedChange, Result } from "../model/types.js";
import { groupOf, locate } from "./entries.js";
import { attempt } from "./failures.js";
import { reveal } from "./focus.js";
import type { Session } from "./session.js";
import type { Words } from "./words.js";

export const isRemoved = (plan: Plan, id: string) =>
  plan.removed().some((entry) => entry.id === id || entry.todos?.some((step) => step.id === id));

const presentId = ({ memory }: Session, id: string) => memory.remade.get(id) ?? id;

/**
 * What keeps the words from being put back, if anything. A wording or a comment needs its item in the plan and
 * open. It never brings one back, nor becomes one.
 */
export function obstacleTo(session: Session, words: Words) {
  if (words.kept === "item") return undefined;
  const { plan } = session;
  const id = presentId(session, words.id);
  const found = locate(plan.snapshot(), id);
  if (!found && isRemoved(plan, id)) return "removed";
  if (!found) return words.group ? undefined : "gone";
  return found.kind !== "group" && found.entry.status === "done" ? "done" : undefined;
}

/** A new step goes behind the one that it was to follow, or else to its task's end. Gives nothing if neither is left. */
export function stepToFollow(session: Session, after = "", group = ""): string | undefined {
  const snapshot = session.plan.snapshot();
  const step = locate(snapshot, presentId(session, after))?.entry ?? groupOf(snapshot, group)?.todos.at(-1);
  return step && session.may("steer") && groupOf(snapshot, step.id) ? step.id : undefined;
}

/** A step that has no place becomes an item of the user's. */
function remake(session: Session, words: Words): Promise<Result> {
  const { steer, user } = session.plan;
  const { title, note } = words;
  const after = stepToFollow(session, words.after, words.group);
  return after ? steer.insert({ title, after }) : user.add({ title, note });
}

/** Writes the lost texts and no others. Gives their item's id, or else has shown why it could not. */
async function write(session: Session, words: Words): Promise<string | undefined> {
  const { plan, memory } = session;
  const { title, note, userNote } = words.lost;
  const applies = (call: Promise<Result>) => attempt(session, call, words.title);
  const isOwn = words.kept === "item";
  let id = presentId(session, words.id);
  if (isOwn && isRemoved(plan, id) && !(await applies(plan.user.restore(id)))) return undefined;

  const hasGone = !locate(plan.snapshot(), id) && !isRemoved(plan, id);
  if (hasGone && (isOwn || words.group)) {
    const made = (await applies(remake(session, words)))?.item;
    if (!made) return undefined;
    id = made.id;
    if (words.id) memory.remade.set(words.id, id);
  } else if (title || note) {
    const call = isOwn ? plan.user.update(id, { title, note }) : plan.steer.rename(id, title ?? "");
    if (!(await applies(call))) return undefined;
  }
  if (userNote && !(await applies(plan.steer.comment(id, userNote)))) return undefined;

  session.say(`${session.text.restored}: ${words.title}`);
  return id;
}

/** Puts back the words of a refused change, and dismisses it once they are all in the plan. */
export function putBack(session: Session, change: RefusedChange, words: Words): void {
  const { plan, memory } = session;
  if (memory.puttingBack.has(change)) return;
  memory.puttingBack.add(change);
  session.enqueue(async () => {
    const id = await write(session, words);
    if (!id) return memory.puttingBack.delete(change);
    // A failure to dismiss shows as the plan's lasting error.
    await plan.dismissRefused(change).catch(() => {});
    await reveal(session, id);
  });
}
