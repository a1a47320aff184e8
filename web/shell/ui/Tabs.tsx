import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";

interface TabsProps<T extends string> {
  label: string;
  /** Each tab with its label. */
  tabs: Record<T, string>;
  value: T;
  onChange(value: NoInfer<T>): void;
  /** The open tab's content. */
  children: ComponentChildren;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Tabs<T extends string>({ label, tabs, value, onChange, children }: TabsProps<T>): VNode {
  const id = useId();
  const names = Object.keys(tabs) as T[];
  const step = (event: KeyboardEvent): void => {
    const by = STEPS[event.key];
    const next = by && names.at((names.indexOf(value) + by) % names.length);
    if (!next || event.defaultPrevented) return;
    event.preventDefault();
    onChange(next);
    document.getElementById(id + next)?.focus();
  };
  return (
    <>
      <div class="tabs" role="tablist" aria-label={label} onKeyDown={step}>
        {names.map((name) => (
          <button
            key={name}
            id={id + name}
            type="button"
            role="tab"
            aria-selected={name === value}
            tabIndex={name === value ? 0 : -1}
            onClick={() => onChange(name)}
          >
            {tabs[name]}
          </button>
        ))}
      </div>
      <div role="tabpanel" class="stack" aria-labelledby={id + value}>
        {children}
      </div>
    </>
  );
}
