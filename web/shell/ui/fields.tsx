import type { VNode } from "preact";
import { useId, useRef } from "preact/hooks";

interface FieldProps<T> {
  label: string;
  value: T;
  onChange(value: NoInfer<T>): void;
}

interface ChoiceProps<T extends string> extends FieldProps<T> {
  /** Each value with its label. */
  choices: Partial<Record<T, string>>;
}

const entries = <T extends string>(choices: Partial<Record<T, string>>): [T, string][] =>
  Object.entries(choices) as [T, string][];

/** A few choices, side by side. */
export function Segmented<T extends string>({ label, choices, value, onChange }: ChoiceProps<T>): VNode {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segmented">
        {entries(choices).map(([choice, text]) => (
          <label key={choice}>
            <input type="radio" name={name} checked={choice === value} onChange={() => onChange(choice)} />
            <span>{text}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Select<T extends string>({ label, choices, value, onChange }: ChoiceProps<T>): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {entries(choices).map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

interface NumberProps extends FieldProps<number | undefined> {
  min?: number;
  max?: number;
  step?: number | "any";
  /** What an empty field means. */
  placeholder?: string;
}

/**
 * A number, or `undefined` when empty. While the text is out of range, the value from before the typing holds, and not
 * the text's first digits. The browser says why.
 */
export function NumberField({ label, value, onChange, ...limits }: NumberProps): VNode {
  /** Set once the typing has passed a value on. */
  const beforeTyping = useRef<{ value: number | undefined }>(undefined);
  const type = (input: HTMLInputElement): void => {
    if (input.validity.valid) {
      beforeTyping.current ??= { value };
      onChange(input.value === "" ? undefined : input.valueAsNumber);
    } else if (beforeTyping.current) onChange(beforeTyping.current.value);
  };
  const endTyping = (): void => {
    beforeTyping.current = undefined;
  };
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        inputMode={(limits.min ?? -1) >= 0 ? "decimal" : undefined}
        {...limits}
        ref={(input) => {
          // What is being typed, such as "1.", is left alone.
          if (input && input !== document.activeElement) input.value = String(value ?? "");
        }}
        onInput={(event) => type(event.currentTarget)}
        onChange={(event) => {
          endTyping();
          event.currentTarget.reportValidity();
        }}
        onBlur={({ currentTarget: input }) => {
          endTyping();
          // An emptied field shows the value that took its place. Refused text stays, and is marked.
          if (input.value === "" && input.validity.valid) input.value = String(value ?? "");
        }}
      />
    </label>
  );
}

export function Checkbox({ label, value, onChange }: FieldProps<boolean>): VNode {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
