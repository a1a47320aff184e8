import { X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../strings.ts";
import { IconButton } from "./buttons.tsx";
import { Notices, openDialogs } from "./status.tsx";

interface DialogProps {
  title: string;
  /** Whether it holds text that is stored nowhere yet. The browser then asks before the page is left. */
  hasUnsentText?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. On a phone it is a sheet from the bottom. */
export function Dialog({ title, hasUnsentText, onClose, children }: DialogProps): VNode {
  const ref = useRef<HTMLDialogElement>(null);
  const latestOnClose = useRef(onClose);
  latestOnClose.current = onClose;
  useLayoutEffect(() => {
    const dialog = ref.current;
    if (!dialog) return;
    const opener = document.activeElement;
    dialog.showModal();
    // The `close` event comes a frame late, when it would close a dialog that was asked for in the meantime.
    const closing = new MutationObserver(() => latestOnClose.current());
    closing.observe(dialog, { attributeFilter: ["open"] });
    // A drag that starts inside, as when text is selected, also ends in a click on the backdrop.
    let pressed: EventTarget | null = null;
    dialog.addEventListener("pointerdown", ({ target }) => {
      pressed = target;
    });
    dialog.addEventListener("click", ({ target }) => target === dialog && pressed === dialog && dialog.close());
    openDialogs.value++;
    return () => {
      closing.disconnect();
      openDialogs.value--;
      setTimeout(() => {
        // The player may already have gone on to another control.
        const isFocusFree = document.activeElement === document.body;
        if (isFocusFree && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
      });
    };
  }, []);
  useLayoutEffect(() => {
    if (!hasUnsentText) return;
    const ask = (event: BeforeUnloadEvent): void => {
      event.preventDefault();
      // Chrome before 119 asks only if this is set.
      event.returnValue = true;
    };
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [hasUnsentText]);
  return (
    <dialog ref={ref} aria-label={title}>
      <div class="row heading">
        <h2 class="grow">{title}</h2>
        <IconButton icon={X} label={t.close} onClick={onClose} />
      </div>
      <div class="stack content">{children}</div>
      <Notices inDialog />
    </dialog>
  );
}
