import type { VNode } from "preact";
import { useId, useMemo, useState } from "preact/hooks";
import { loosely } from "../shell/translate.ts";

const MOST_OFFERED = 6;

interface Props {
  label: string;
  names: string[];
  value: string;
  onInput(text: string): void;
  onPick(name: string): void;
}

/** The names that hold the text: an equal one first, then those that begin with it. */
export function matching(names: string[], text: string): string[] {
  const wanted = loosely(text);
  const rank = (name: string): number => (loosely(name) === wanted ? 0 : loosely(name).startsWith(wanted) ? 1 : 2);
  return wanted ? names.filter((name) => loosely(name).includes(wanted)).sort((a, b) => rank(a) - rank(b)) : [];
}

/** A text field that offers names as they are typed. Enter or a tap takes one; the arrow keys choose among them. */
export function NameField({ label, names, value, onInput, onPick }: Props): VNode {
  const id = useId();
  const [active, setActive] = useState<number>();
  const isOpen = active !== undefined;
  const offered = useMemo(() => (isOpen ? matching(names, value).slice(0, MOST_OFFERED) : []), [isOpen, names, value]);
  const pick = (name: string): void => {
    setActive(undefined);
    onPick(name);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const name = offered[active ?? 0];
    const step = { ArrowDown: 1, ArrowUp: offered.length - 1 }[event.key];
    if (!name || event.isComposing || event.keyCode === 229) return;
    if (step !== undefined) setActive(((active ?? 0) + step) % offered.length);
    else if (event.key === "Enter") pick(name);
    else if (event.key === "Escape") setActive(undefined);
    else return;
    event.preventDefault();
  };

  return (
    <div class="field name-field">
      <label for={id}>{label}</label>
      <input
        id={id}
        role="combobox"
        aria-autocomplete="list"
        aria-expanded={offered.length > 0}
        aria-controls={`${id}-names`}
        aria-activedescendant={offered.length > 0 ? `${id}-${active}` : undefined}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={value}
        onInput={(event) => {
          setActive(0);
          onInput(event.currentTarget.value);
        }}
        onKeyDown={onKeyDown}
        onBlur={() => setActive(undefined)}
      />
      <div id={`${id}-names`} role="listbox" aria-label={label} hidden={offered.length === 0}>
        {offered.map((name, index) => (
          <button
            key={name}
            id={`${id}-${index}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            // The field keeps the focus, and so a phone's keyboard stays up.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => pick(name)}
          >
            {name}
          </button>
        ))}
      </div>
    </div>
  );
}
