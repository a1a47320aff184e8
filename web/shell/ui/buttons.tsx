import type { LucideIcon } from "lucide-preact";
import type { ComponentProps, VNode } from "preact";

type Native = Omit<ComponentProps<"button">, "icon" | "label">;

/** `class="primary"` marks the main action, and `class="quiet"` drops the border. */
export function Button({ icon: Icon, children, ...native }: Native & { icon?: LucideIcon }): VNode {
  return (
    <button type="button" {...native}>
      {Icon && <Icon size={17} />}
      {children}
    </button>
  );
}

export function IconButton({ icon: Icon, label, ...native }: Native & { icon: LucideIcon; label: string }): VNode {
  return (
    <button type="button" class="icon quiet" aria-label={label} title={label} {...native}>
      <Icon size={19} />
    </button>
  );
}
