const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 16;

interface Aim {
  control: Element | null;
  label: string | null | undefined;
}

/** Safari on a phone does not count taps. */
const isSecondTap = (first: MouseEvent, second: MouseEvent) =>
  second.timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
  Math.hypot(second.x - first.x, second.y - first.y) < DOUBLE_TAP_PX &&
  matchMedia("(pointer: coarse)").matches;

/**
 * Gives a listener for the capture phase. A click often moves another control under the pointer, and this keeps
 * the rest of a double or triple click from pressing that one.
 */
export function ignoreStrayClicks(): (click: Event) => void {
  let last: MouseEvent | undefined;
  let aim: Aim | undefined;
  return (event) => {
    const click = event as MouseEvent;
    // A key made it, or a script.
    if (!click.detail) return;
    const control = (click.target as Element).closest("a,button,input");
    const label = control?.ariaLabel ?? control?.textContent;
    const repeated = click.detail > 1 || (last && isSecondTap(last, click));
    last = click;
    if (!repeated || !aim) aim = { control, label };
    else if (control !== aim.control || label !== aim.label) {
      click.preventDefault();
      click.stopPropagation();
    }
  };
}
