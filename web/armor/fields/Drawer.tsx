import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";

interface Props {
  title: string;
  /** What is set inside, shown while it is closed too. */
  settings: unknown[];
  children: ComponentChildren;
}

/** Fields that are drawn only while they are open. */
export function Drawer({ title, settings, children }: Props): VNode {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {title} <span class="small muted">{settings.filter(Boolean).join(" · ")}</span>
      </summary>
      {open && <div class="fields">{children}</div>}
    </details>
  );
}
