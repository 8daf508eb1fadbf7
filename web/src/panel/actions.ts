import { openEditor } from "./editors.js";
import { move, remove } from "./edits.js";
import { type Located, locate } from "./entries.js";
import type { Session } from "./session.js";
import { approve, hold, unhold } from "./steering.js";
import type { IconName } from "./views/icons.js";

export interface Action {
  name: IconName;
  label: string;
  run: () => unknown;
}

const when = (offered: unknown, name: IconName, label: string, run: () => unknown): Action[] =>
  offered ? [{ name, label, run }] : [];

/** The user's own items can always be moved, and with steering the open steps and the groups. */
export const isMovable = (session: Session, kind: Located["kind"], done: boolean) =>
  kind === "own" || (session.steering && (kind === "group" || !done));

function steeringActions(session: Session, { kind, entry }: Located): Action[] {
  const { text, plan } = session;
  const open = entry.status !== "done";
  // A blocked item has its answer field, and the user's own has its note.
  const comments = open && !("blocked" in entry) && (kind === "step" || "userNote" in entry);
  const reached = kind === "group" || plan.status().awaiting === entry.id;
  return [
    ...when(!open && kind !== "group", "restore", text.sendBack, () =>
      openEditor(session, "sendBack", entry),
    ),
    ...when(open && kind !== "own", "edit", text.reword, () => openEditor(session, "reword", entry)),
    ...when(comments, "comment", text.comment, () => openEditor(session, "comment", entry)),
    ...when(kind === "step", "plus", text.insert, () => openEditor(session, "insert", entry)),
    ...when(open && !entry.held, "hand", text.hold, () => hold(session, entry)),
    ...when(entry.held, "check", text.approve, () => approve(session, entry)),
    ...when(entry.held && !reached, "hand", text.unhold, () => unhold(session, entry)),
  ];
}

/** All that the user can do to a row now. The menu lists it, and the shortcuts pick from it. */
export function actionsOf(session: Session, id: string): Action[] {
  const found = locate(session.plan.snapshot(), id);
  if (!found || session.readonly) return [];
  const { kind, entry, siblings } = found;
  const { text } = session;
  const movable = isMovable(session, kind, entry.status === "done");
  return [
    ...when(kind === "own", "edit", text.edit, () => openEditor(session, "edit", entry)),
    ...(session.steering ? steeringActions(session, found) : []),
    ...when(movable && siblings[0] !== entry, "up", text.moveUp, () => move(session, id, -1)),
    ...when(movable && siblings.at(-1) !== entry, "down", text.moveDown, () => move(session, id, 1)),
    ...when(true, "close", text.remove, () => remove(session, entry)),
  ];
}
