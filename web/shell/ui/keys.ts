import { useEffect } from "preact/hooks";

/** Whether a key press is for the page as a whole, rather than for the browser or the control that has the focus. */
function isShortcut({ target, key, ctrlKey, metaKey, altKey, defaultPrevented }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey || defaultPrevented || !(target instanceof Element)) return false;
  if (target.closest("dialog, textarea, select, input:not([type=checkbox], [type=radio], [type=range])")) return false;
  if (key === " ") return !target.closest("button, summary, input:not([type=range])");
  return !(/^Arrow|^Home$|^End$/.test(key) && target.closest("input:not([type=checkbox]), [role=tab], .scrolls"));
}

/** Offers key presses to `handle`, which returns whether it took them. */
export function useShortcuts(handle: (event: KeyboardEvent) => boolean): void {
  useEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      if (isShortcut(event) && handle(event)) event.preventDefault();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [handle]);
}
