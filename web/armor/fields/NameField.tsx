import type { VNode } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { notifyError } from "../../shell/notices.ts";

const MOST_OFFERED = 6;

interface Props {
  label: string;
  /** The names that the text might be the beginning of, the best first. */
  find(text: string): Promise<string[]>;
  /** Words an offer to take the text as it is, which comes first unless the text is a whole name. */
  asTyped?(text: string): string;
  onPick(name: string): void;
  /** Without these two, the field keeps its own text, and is emptied by a pick. */
  value?: string;
  onInput?(text: string): void;
}

/** Safari sends the Enter that ends a conversion of kana with the code 229. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

/** A text field that offers names as they are typed. Enter or a tap takes one; the arrow keys choose among them. */
export function NameField({ label, find, asTyped, onPick, value, onInput }: Props): VNode {
  const id = useId();
  const [typed, setTyped] = useState("");
  const [offered, setOffered] = useState<string[]>([]);
  const [active, setActive] = useState(0);
  /** The offers for the latest text, which Enter may have to wait for. */
  const due = useRef<Promise<string[]> | undefined>(undefined);
  const text = value ?? typed;
  const [word, setWord] = useState<string>();

  const close = (): void => {
    due.current = undefined;
    setOffered([]);
  };
  const offersFor = async (text: string): Promise<string[]> => {
    const names = text ? await find(text) : [];
    const takesWord = asTyped && text && names[0]?.toLowerCase() !== text.toLowerCase();
    setWord(takesWord ? text : undefined);
    return [...(takesWord ? [text] : []), ...names].slice(0, MOST_OFFERED);
  };
  const type = (text: string): void => {
    (onInput ?? setTyped)(text);
    setActive(0);
    const offers = offersFor(text.trim());
    due.current = offers;
    offers.then((names) => due.current === offers && setOffered(names), notifyError);
  };
  const pick = (name: string | undefined): void => {
    if (name === undefined) return;
    close();
    setTyped("");
    onPick(name);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: offered.length - 1 }[event.key];
    if (!due.current || !text.trim() || isComposing(event)) return;
    if (step !== undefined && offered.length > 0) setActive((active + step) % offered.length);
    else if (event.key === "Enter") due.current.then((names) => pick(names[active]), close);
    else if (event.key === "Escape") close();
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
        value={text}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={onKeyDown}
        onBlur={close}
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
            {name === word ? asTyped?.(name) : name}
          </button>
        ))}
      </div>
    </div>
  );
}
