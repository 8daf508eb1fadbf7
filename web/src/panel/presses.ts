// A press often puts another control under the pointer or the focus, and so does the agent. The next press was then
// not meant for that control. This guard drops such stray presses before any control hears of them.

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 16;
/** Keys that follow each other within this time are one run, as the clicks of a double click are. */
const KEY_RUN_MS = 700;

/** The keys that press a control or remove its row. */
const PRESSING_KEYS = ["Enter", " ", "Backspace", "Delete"];

const controlAt = ({ target }: Event) => (target as Element).closest("a,button,input:not([type=text])");

/** What a control stands for. Drawing may give the same element another meaning, or the same meaning another element. */
export const meaningOf = (control: Element | null) =>
  [control?.closest(".row")?.id, control?.ariaLabel, control?.getAttribute("value")].join();

const disarmedAt = new WeakMap<Element, number>();

/** The control takes no key until the keys have paused. For one that got the focus without the user's aiming at it. */
export function disarm(control: Element | null): void {
  if (control) disarmedAt.set(control, performance.now());
}

function isDisarmed(control: Element): boolean {
  const since = disarmedAt.get(control);
  return since !== undefined && performance.now() - since < KEY_RUN_MS;
}

function isStrayKey(event: KeyboardEvent): boolean {
  const control = controlAt(event);
  if (!control || event.ctrlKey || event.metaKey) return false;
  const presses = PRESSING_KEYS.includes(event.key);
  const stray = presses && (event.repeat || isDisarmed(control));
  // Whoever types a letter takes this for a field, and a space or a Backspace will follow.
  const isLetter = !presses && event.key.length === 1;
  if (stray || isLetter) disarm(control);
  return stray;
}

/** Safari on a phone does not count taps. */
const isSecondTap = (first: MouseEvent, second: MouseEvent) =>
  second.timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
  Math.hypot(second.x - first.x, second.y - first.y) < DOUBLE_TAP_PX &&
  matchMedia("(pointer: coarse)").matches;

/** Gives a test that remembers what the first click of a double or triple click was aimed at. */
function strayClicks(): (click: MouseEvent) => boolean {
  let last: MouseEvent | undefined;
  let aim: { control: Element | null; label: string } | undefined;
  return (click) => {
    const control = controlAt(click);
    // A key made it. Space clicks on its way up, by when the control may have changed.
    if (!click.detail) return Boolean(control && isDisarmed(control));
    const label = meaningOf(control) + (control?.ariaLabel ?? control?.textContent);
    const repeated = click.detail > 1 || (last && isSecondTap(last, click));
    last = click;
    if (!repeated || !aim) aim = { control, label };
    return control !== aim.control || label !== aim.label;
  };
}

export function ignoreStrayPresses(root: ShadowRoot): void {
  const ignore = <Press extends Event>(type: string, isStray: (press: Press) => boolean) => {
    const listener = (event: Event) => {
      // What the app put in a slot keeps its presses.
      if (!root.contains(event.target as Node) || !isStray(event as Press)) return;
      event.preventDefault();
      event.stopPropagation();
    };
    root.addEventListener(type, listener, true);
  };
  ignore("click", strayClicks());
  ignore("keydown", isStrayKey);
}
