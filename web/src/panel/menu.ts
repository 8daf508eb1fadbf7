// One menu serves every row. It is a popover, so neither the list nor the app's layout clips it.

import type { Session } from "./session.js";

const GAP = 4;

const menuOf = ({ host }: Session) => host.root.getElementById("menu");

const choicesOf = (menu: Element) => [...menu.querySelectorAll<HTMLElement>("button")];

/** Under its button, or above it if only that fits, and always within the window. */
function place(menu: HTMLElement, button: HTMLElement): void {
  const { top, bottom, left, right } = button.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = menu;
  const within = (start: number, most: number) => `${Math.max(GAP, Math.min(start, most - GAP))}px`;
  const fitsBelow = bottom + height + 2 * GAP <= innerHeight;
  menu.style.top = within(fitsBelow ? bottom + GAP : top - height - GAP, innerHeight - height);
  menu.style.left = within(button.matches(":dir(rtl)") ? left : right - width, innerWidth - width);
}

function isInView(button: HTMLElement): boolean {
  const list = button.isConnected && button.closest(".list")?.getBoundingClientRect();
  const { top, bottom } = button.getBoundingClientRect();
  return Boolean(list && bottom > list.top && top < list.bottom);
}

export async function toggleMenu(session: Session, id: string, button: HTMLElement): Promise<void> {
  const wasOpen = session.menu?.id === id;
  closeMenu(session);
  if (wasOpen) return;
  const opened = { id, button };
  session.menu = opened;
  session.refresh();
  await session.host.updateComplete;
  const menu = menuOf(session);
  if (!menu?.isConnected || session.menu !== opened) return;
  menu.showPopover();
  // Set here and not by the row, since drawing one row again means visiting them all.
  button.ariaExpanded = "true";
  // The row moves when the list scrolls and when the agent changes the plan.
  const follow = () => {
    if (session.menu !== opened) return;
    if (!isInView(button)) return closeMenu(session);
    place(menu, button);
    requestAnimationFrame(follow);
  };
  follow();
  choicesOf(menu)[0]?.focus({ preventScroll: true });
}

export function closeMenu(session: Session): void {
  const menu = menuOf(session);
  if (menu?.matches(":popover-open")) menu.hidePopover();
  menuClosed(session);
}

/** The browser also closes it by itself, on a press elsewhere. */
export function menuClosed(session: Session): void {
  const { button } = session.menu ?? {};
  if (!button) return;
  session.menu = undefined;
  button.ariaExpanded = "false";
  // A press on one of the app's own controls has taken the focus there, and it stays there.
  const focusIsLost = document.activeElement === document.body;
  if (focusIsLost || session.host.root.activeElement?.closest("#menu")) button.focus({ preventScroll: true });
  session.refresh();
}

export function menuKeys(session: Session, event: KeyboardEvent): void {
  const choices = choicesOf(event.currentTarget as Element);
  const at = choices.indexOf(event.target as HTMLElement);
  const to = { ArrowDown: (at + 1) % choices.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  event.stopPropagation();
  if (event.key === "Escape" || event.key === "Tab") closeMenu(session);
  else if (to !== undefined) choices.at(to)?.focus({ focusVisible: true });
  if (to !== undefined || event.key === "Escape") event.preventDefault();
}
