/**
 * Drops the second click of a double click. By then the first has put something else under the pointer: Stop
 * where Send was, or a suggestion where a dialog was. A button that is meant to be pressed again and again
 * says `data-repeats`. The Tasks panel looks after its own.
 */
export function ignoreDoubleClicks(): void {
  const drop = (event: MouseEvent) => {
    if (event.detail < 2 || !(event.target instanceof Element)) return;
    if (!event.target.closest("button:not([data-repeats]), a, summary")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", drop, { capture: true });
}
