const DOUBLE_TAP_MS = 300;
const DOUBLE_TAP_PIXELS = 16;

/**
 * Makes a double click or a double tap press a button once. The second press would buy, add or delete again, or land on
 * whatever the first one had moved there. What is meant to be pressed quickly has `data-repeats`, or lies within it.
 */
export function ignoreDoubleTaps(): void {
  let isTouch = false;
  let last: MouseEvent | undefined;
  const notePointer = ({ pointerType }: PointerEvent): void => {
    isTouch = pointerType === "touch";
  };
  addEventListener("pointerdown", notePointer, { capture: true });
  const guard = (click: MouseEvent): void => {
    // Keys and scripts click with no count.
    if (click.detail === 0) return;
    const before = last;
    last = click;
    // A click on a dialog's backdrop closes it, as a button would.
    const button =
      click.target instanceof HTMLDialogElement
        ? click.target
        : click.target instanceof Element && click.target.closest("button");
    if (!button || button.closest("[data-repeats]")) return;
    // Safari counts every tap as a first one.
    const followsTap =
      isTouch &&
      before !== undefined &&
      click.timeStamp - before.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(click.clientX - before.clientX, click.clientY - before.clientY) < DOUBLE_TAP_PIXELS;
    if (!(isTouch ? followsTap : click.detail > 1)) return;
    click.preventDefault();
    click.stopPropagation();
  };
  addEventListener("click", guard, { capture: true });
}
