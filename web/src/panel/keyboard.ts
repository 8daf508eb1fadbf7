import { actionsOf } from "./actions.js";
import { FIELD, focusRow, idAt } from "./focus.js";
import type { Session } from "./session.js";

/** Safari ends a composition before the key that confirms it, and marks that key only by code 229. */
const composing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;

function consume(event: KeyboardEvent, action: () => unknown): void {
  event.preventDefault();
  event.stopPropagation();
  action();
}

/** Shift+Enter breaks a note's line. A phone's keyboard cannot send that, so there Enter does. */
function submits({ target, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  const field = target as Element;
  if (shiftKey || !field.matches("input,textarea")) return false;
  return field.matches("input") || ctrlKey || metaKey || !matchMedia("(pointer: coarse)").matches;
}

/** The keys of a title or note field. */
export function fieldKeys(event: KeyboardEvent, submit: () => void, cancel?: () => void): void {
  if (event.key !== "Enter" && event.key !== "Escape") return;
  const action = event.key === "Escape" ? cancel : submits(event) && submit;
  // The input method keeps its keys: they neither submit nor close the compact panel.
  if (composing(event)) event.stopPropagation();
  else if (action) consume(event, action);
}

const STEP: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };
/** The names of the actions that keys stand for, alone and with Alt. */
const ACTION: Record<string, string> = { Delete: "close", Backspace: "close", F2: "edit" };
const ALT_ACTION: Record<string, string> = { ArrowUp: "up", ArrowDown: "down" };

function walk(root: ShadowRoot, row: HTMLElement, key: string): void {
  const rows = [...root.querySelectorAll<HTMLElement>(".row,.composer,.list .last")];
  const to = { Home: 0, End: rows.findLastIndex((other) => other.matches(".row")) }[key];
  // Once the mouse has been used, WebKit shows no focus that a script has moved.
  focusRow(rows[to ?? rows.indexOf(row) + (STEP[key] ?? 0)], undefined, { focusVisible: true });
}

function fold(session: Session): void {
  session.host.root.querySelector<HTMLElement>("[name=open]")?.focus();
  session.setOpen(":panel", false);
}

/** Caps Lock makes it "Z". On a layout with no Latin letters, the key's place decides. */
const isZ = ({ key, code }: KeyboardEvent) =>
  /^[ -~]$/.test(key) ? key.toLowerCase() === "z" : code === "KeyZ";

function actionFor(session: Session, event: KeyboardEvent): (() => unknown) | undefined {
  const { key } = event;
  const target = event.target as HTMLElement;
  const { root } = session.host;
  // What the app put in a slot keeps its keys.
  if (!root.contains(target)) return undefined;
  if (key === "Escape") return session.folds && session.open ? () => fold(session) : undefined;
  const typing = target.matches(FIELD);
  if (event.ctrlKey || event.metaKey) {
    const undo = isZ(event) && !event.shiftKey && !typing && root.querySelector<HTMLElement>("[name=undo]");
    return undo ? () => undo.click() : undefined;
  }

  const row = target.closest<HTMLElement>(".row");
  const id = idAt(target);
  const run = (name: string | undefined) =>
    id && name ? actionsOf(session, id).find((action) => action.name === name)?.run : undefined;
  if (!row || event.shiftKey) return undefined;
  if (event.altKey) return run(ALT_ACTION[key]);
  if (typing) return undefined;
  if (STEP[key] || key === "Home" || key === "End") return () => walk(root, row, key);
  const action = ACTION[key];
  // An editor that closes leaves the focus on its row's button, where a late Backspace must not remove the row.
  const isOffered =
    action === "close" ? target.matches("[name=done],[name=fold]") : !target.closest(".editor");
  return isOffered ? run(action) : undefined;
}

/** The panel's shortcuts. Everything that they do can also be reached with Tab. */
export function panelKeys(session: Session, event: KeyboardEvent): void {
  const action = actionFor(session, event);
  if (action) consume(event, action);
}
