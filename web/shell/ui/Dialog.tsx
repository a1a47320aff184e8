import { X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../strings.ts";
import { IconButton } from "./buttons.tsx";
import { Notices, openDialogs } from "./status.tsx";

interface DialogProps {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. On a phone it is a sheet from the bottom. */
export function Dialog({ title, onClose, children }: DialogProps): VNode {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    const opener = document.activeElement;
    dialog?.showModal();
    // A drag that starts inside, as when text is selected, also ends in a click on the backdrop.
    let pressed: EventTarget | null = null;
    dialog?.addEventListener("pointerdown", ({ target }) => {
      pressed = target;
    });
    dialog?.addEventListener("click", ({ target }) => target === dialog && pressed === dialog && dialog.close());
    openDialogs.value++;
    return () => {
      openDialogs.value--;
      if (opener instanceof HTMLElement) setTimeout(() => opener.focus({ preventScroll: true }));
    };
  }, []);
  return (
    <dialog ref={ref} aria-label={title} onClose={onClose}>
      <div class="row heading">
        <h2 class="grow">{title}</h2>
        <IconButton icon={X} label={t.close} onClick={onClose} />
      </div>
      <div class="stack content">{children}</div>
      <Notices inDialog />
    </dialog>
  );
}
