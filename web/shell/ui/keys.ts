import { useEffect } from "preact/hooks";

const TYPING = "dialog, textarea, [contenteditable=true], input:not([type=checkbox], [type=radio], [type=range])";
const CONTROL = "button, summary, select, input, video";

/** Whether the focus was last moved with Tab. A control that was only clicked has no claim on the keys. */
let isTabbing = false;
function noteHowFocusMoves(event: Event): void {
  isTabbing = event instanceof KeyboardEvent && (isTabbing || event.key === "Tab");
}
for (const type of ["keydown", "pointerdown"]) addEventListener(type, noteHowFocusMoves, { capture: true });

/** Whether a key is for the page as a whole, rather than for the browser or for the control that has the focus. */
function isShortcut({ target, key, ctrlKey, metaKey, altKey, defaultPrevented }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey || defaultPrevented || !(target instanceof Element)) return false;
  if (target.closest(TYPING)) return false;
  if (!isTabbing) return true;
  if (target.closest("select")) return false;
  if (key === " ") return !target.closest("button, summary, video, input:not([type=range])");
  return !(/^Arrow|^Home$|^End$/.test(key) && target.closest("input:not([type=checkbox]), [role=tab], .scrolls"));
}

/** Offers key presses to `handle`, which returns whether it took them. */
export function useShortcuts(handle: (event: KeyboardEvent) => boolean): void {
  useEffect(() => {
    const clicked = (event: Event): HTMLElement | null =>
      !isTabbing && event.target instanceof Element ? event.target.closest<HTMLElement>(CONTROL) : null;
    // The page hears a key before a clicked control does, and after anything else that has the focus.
    const before = (event: KeyboardEvent): void => {
      const control = clicked(event);
      if (!control || !isShortcut(event)) return;
      const isTaken = handle(event);
      if (isTaken) event.preventDefault();
      if (isTaken || event.key === " ") control.blur();
    };
    const after = (event: KeyboardEvent): void => {
      if (!clicked(event) && isShortcut(event) && handle(event)) event.preventDefault();
    };
    const listening = new AbortController();
    addEventListener("keydown", before, { capture: true, signal: listening.signal });
    addEventListener("keydown", after, { signal: listening.signal });
    return () => listening.abort();
  }, [handle]);
}
