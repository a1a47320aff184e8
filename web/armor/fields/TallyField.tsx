import type { VNode } from "preact";
import { without } from "../words.ts";
import { NameField } from "./NameField.tsx";
import { Stepper } from "./Stepper.tsx";

type Tally = Record<string, number>;

interface Props {
  label: string;
  value: Tally;
  least: number;
  most: number;
  find(text: string): Promise<string[]>;
  /** What a stored name is called on this page. */
  nameOf(name: string): string;
  /** Gets the change to make to the latest tally, which may be newer than `value`. */
  onChange(change: (tally: Tally) => Tally): void;
}

/** Names, each with a number: the points of a weapon or a piece, or counts of decorations. */
export function TallyField({ label, value, least, most, find, nameOf, onChange }: Props): VNode {
  const step = (name: string, by: number): void =>
    onChange((tally) => {
      const key = Object.keys(tally).find((key) => nameOf(key) === nameOf(name)) ?? name;
      return { ...tally, [key]: Math.max(least, Math.min((tally[key] ?? 0) + by, most)) };
    });
  return (
    <div class="wide">
      <NameField label={label} find={find} onPick={(name) => step(name, 1)} />
      <ul class="plain steppers">
        {Object.entries(value).map(([name, count]) => (
          <Stepper
            key={name}
            name={nameOf(name)}
            value={count}
            onLess={count > least ? () => step(name, -1) : undefined}
            onMore={count < most ? () => step(name, 1) : undefined}
            onRemove={() => onChange((tally) => without(tally, name))}
          />
        ))}
      </ul>
    </div>
  );
}
