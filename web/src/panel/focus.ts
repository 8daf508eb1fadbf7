// Rows have the id `row-<id>`, and controls a `name`: together they find a control that was drawn anew.

import type { Snapshot } from "../model/types.js";
import { groupOf } from "./entries.js";
import { disarm, meaningOf } from "./presses.js";
import type { Session } from "./session.js";

/** A selector for what takes text. */
export const FIELD = "textarea,[type=text]";

const MARGIN = 8;
const SETTLING_FRAMES = 5;

export const rowOf = (root: ShadowRoot, id: string) => root.getElementById(`row-${id}`);

/** The id of the item or group whose row holds this element. */
export const idAt = (element: Element | null) => element?.closest(".row[id]")?.id.slice("row-".length);

const control = (within: ParentNode | null | undefined, name: string | null | undefined) =>
  within?.querySelector<HTMLElement>(`[name="${name}"]`);

/** Focuses the row's control of that name, else its first, else the row. */
export function focusRow(row: HTMLElement | null | undefined, name?: string | null, options?: FocusOptions) {
  const first = row?.querySelector<HTMLElement>("input,button");
  if (row && !first) row.tabIndex = -1;
  (control(row, name) ?? first ?? row)?.focus(options);
}

/** The items and tasks whose rows have the focus or an editor. */
export const idsInUse = ({ host, memory }: Session): string[] => [
  idAt(host.root.activeElement) ?? "",
  ...[...memory.editors.values()].map(({ id }) => id),
];

/** Call it before drawing a change of the plan, so that no task folds over a step that the user is at. */
export function keepRowsInUse(session: Session): void {
  const { opened } = session.memory;
  for (const id of idsInUse(session)) {
    const group = rowOf(session.host.root, id) && groupOf(session.plan.snapshot(), id);
    if (group && group.id !== id && (group.status === "done" || opened.has(group.id)))
      opened.set(group.id, true);
  }
}

/** The row that each list was last scrolled to. */
const targets = new WeakMap<Element, Element>();

/**
 * Scrolls the list, and never the page, until the row is `offset` under its top. Chunks that come into view take
 * their real height only in the next frames, so it follows the row through those.
 */
export function scrollToRow(row: Element, offset: number): void {
  const list = row.closest(".list");
  if (!list) return;
  targets.set(list, row);
  // Until its chunks are drawn, the row may lie outside them.
  const inner = row.closest<HTMLElement>(".chunk");
  const chunks = [inner, inner?.parentElement?.closest<HTMLElement>(".chunk")];
  const draw = (visibility: string) => {
    for (const chunk of chunks) chunk?.style.setProperty("content-visibility", visibility);
  };
  let height = 0;
  const align = (frames: number) => {
    if (frames === 0 || targets.get(list) !== row || !row.isConnected) return draw("");
    draw("visible");
    const distance = row.getBoundingClientRect().top - list.getBoundingClientRect().top - offset;
    if (height !== list.scrollHeight) list.scrollTop += distance;
    height = list.scrollHeight;
    requestAnimationFrame(() => align(frames - 1));
  };
  align(SETTLING_FRAMES);
}

/** Scrolls as little as brings the row into view. */
export async function show({ host }: Session, id: string): Promise<void> {
  await host.updateComplete;
  const row = rowOf(host.root, id);
  const list = row?.closest(".list");
  if (!row || !list) return;
  const [inner, outer] = [row.getBoundingClientRect(), list.getBoundingClientRect()];
  scrollToRow(row, Math.max(MARGIN, Math.min(inner.top - outer.top, outer.height - inner.height - MARGIN)));
}

/** Unfolds what hides an item or a group, and takes the user to it: to its field, if it has one. */
export async function reveal(session: Session, id: string): Promise<void> {
  const { root } = session.host;
  const group = groupOf(session.plan.snapshot(), id);
  if (!session.open) session.setOpen(":panel", true);
  if (group && !rowOf(root, group.id)) session.setOpen(":earlier", true);
  if (group && group.id !== id && !rowOf(root, id)) session.setOpen(group.id, true);
  await session.host.updateComplete;
  const row = rowOf(root, id);
  focusRow(row, row?.querySelector<HTMLInputElement>(FIELD)?.name);
  disarm(root.activeElement);
  await show(session, id);
}

/** The row with this id or, if it has gone, the nearest that is left of the plan as it was. */
function nearestRow(root: ShadowRoot, id: string, { groups, todos }: Snapshot) {
  const ids = [...groups.flatMap((group) => [group, ...group.todos]), ...todos].map((entry) => entry.id);
  const at = ids.indexOf(id);
  const nearest = [...ids.slice(at), ...ids.slice(0, at).reverse()].find((other) => rowOf(root, other));
  return nearest ? rowOf(root, nearest) : undefined;
}

/**
 * Notes where focus is. The function returned puts it back, if drawing moved or removed that element. From an editor
 * it never goes to a row, where keys that were meant as text would tick and remove.
 */
export function holdFocus(root: ShadowRoot, drawn: Snapshot | undefined): () => void {
  const held = root.activeElement as HTMLInputElement | null;
  if (!held) return () => {};
  const { selectionStart, selectionEnd } = held;
  const name = held.getAttribute("name");
  const id = idAt(held);
  const editor = held.closest(".editor")?.id;
  const meaning = meaningOf(held);
  const quietly = { preventScroll: true };

  const refocus = () => {
    const row = id && drawn && nearestRow(root, id, drawn);
    if (held.isConnected) held.focus(quietly);
    else if (editor) control(root.getElementById(editor), name)?.focus(quietly);
    else if (row) focusRow(row, name, quietly);
    else control(root, name)?.focus(quietly);

    const now = root.activeElement as HTMLInputElement | null;
    if (!now) root.querySelector<HTMLElement>(".panel")?.focus(quietly);
    else if (selectionStart != null && now.name === name) now.setSelectionRange(selectionStart, selectionEnd);
  };
  return () => {
    if (!root.activeElement) refocus();
    const now = root.activeElement;
    if (now !== held || meaningOf(now) !== meaning) disarm(now);
  };
}
