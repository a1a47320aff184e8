import type { LucideIcon } from "lucide-preact";
import type { ComponentProps, VNode } from "preact";
import { useMemo } from "preact/hooks";

type Native = Omit<ComponentProps<"button">, "icon" | "label">;

/** An icon has many attributes to compare, so it is drawn only when it changes. */
const useGlyph = (Icon: LucideIcon | undefined, size: number): VNode | undefined =>
  useMemo(() => Icon && <Icon size={size} />, [Icon, size]);

/** `class="primary"` marks the main action, and `class="quiet"` drops the border. */
export function Button({ icon, children, ...native }: Native & { icon?: LucideIcon }): VNode {
  const glyph = useGlyph(icon, 17);
  return (
    <button type="button" {...native}>
      {glyph}
      {children}
    </button>
  );
}

export function IconButton({ icon, label, ...native }: Native & { icon: LucideIcon; label: string }): VNode {
  const glyph = useGlyph(icon, 19);
  return (
    <button type="button" class="icon quiet" aria-label={label} title={label} {...native}>
      {glyph}
    </button>
  );
}
