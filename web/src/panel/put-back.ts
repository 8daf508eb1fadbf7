import type { Plan, RefusedChange, Result } from "../model/types.js";
import { locate } from "./entries.js";
import { attempt } from "./failures.js";
import { reveal } from "./focus.js";
import type { Session } from "./session.js";

/** Writes the text where it was. If that item has gone, or may not be changed, it becomes a new one. */
async function write(
  session: Session,
  { kept, id = "", title = "", note = "" }: RefusedChange,
): Promise<Result> {
  const { user, steer } = session.plan;
  if (kept === "item" && isRemoved(session.plan, id)) await user.restore(id);
  const found = locate(session.plan.snapshot(), id);
  if (found?.kind === "own" && kept === "item") return user.update(id, { title, note });
  if (found && kept !== "item" && found.entry.status !== "done" && session.may("steer")) {
    return kept === "comment" ? steer.comment(id, note) : steer.rename(id, title);
  }
  return user.add({ title, note });
}

const isRemoved = (plan: Plan, id: string) => plan.removed().some((entry) => entry.id === id);

/** Puts the user's own words back, after they lost to another device's or the server refused them. */
export function putBack(session: Session, change: RefusedChange): void {
  const { plan, memory } = session;
  if (memory.puttingBack.has(change)) return;
  memory.puttingBack.add(change);
  session.enqueue(async () => {
    const result = await attempt(session, write(session, change), change.title);
    if (!result) return memory.puttingBack.delete(change);
    // A failure to dismiss shows as the plan's lasting error.
    await plan.dismissRefused(change).catch(() => {});
    session.say(`${session.text.restored}: ${change.title}`);
    await reveal(session, result.item?.id ?? change.id ?? "");
  });
}
