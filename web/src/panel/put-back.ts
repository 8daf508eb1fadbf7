import type { Plan, RefusedChange, Result } from "../model/types.js";
import { add } from "./adding.js";
import { groupOf, locate } from "./entries.js";
import { attempt } from "./failures.js";
import { reveal } from "./focus.js";
import type { Session } from "./session.js";
import type { Words } from "./words.js";

const isRemoved = (plan: Plan, id: string) =>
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

/** A step goes behind the one that it followed, or else to its task's end. Failing that it is an item of the user's. */
function remake(session: Session, { title, note, group, after = "" }: Words): Promise<Result> {
  const { plan } = session;
  const snapshot = plan.snapshot();
  const before =
    locate(snapshot, presentId(session, after))?.entry ?? groupOf(snapshot, group ?? "")?.todos.at(-1);
  return before && session.may("steer") && groupOf(snapshot, before.id)
    ? plan.steer.insert({ title, after: before.id })
    : plan.user.add({ title, note });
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

/** Saves what waits under "Not saved". What fails again goes on waiting. */
export function retryUnsaved(session: Session): void {
  const { memory } = session;
  const { unsaved } = memory;
  memory.unsaved = [];
  const newItems = unsaved.filter(({ words }) => !words);
  if (newItems.length > 0) add(session, newItems);
  for (const draft of unsaved) {
    const { words } = draft;
    if (!words) continue;
    session.enqueue(async () => {
      const id = await write(session, words);
      if (id) await reveal(session, id);
      else memory.unsaved = [...memory.unsaved, draft];
    });
  }
}
