import type { VNode } from "preact";
import { Segmented } from "../../shell/ui/fields.tsx";
import { upTo } from "../words.ts";

const PLACES = [0, 1, 2];
const LARGEST = 4;

interface Props<T> {
  label: string;
  /** A count in the older games, and the sizes in the newer ones. */
  value: T;
  largest?: number;
  onChange(value: T): void;
}

export function SlotsField<T extends number | number[]>({
  label,
  value,
  largest = LARGEST,
  onChange,
}: Props<T>): VNode {
  if (typeof value === "number") {
    return (
      <Segmented
        label={label}
        choices={upTo(3)}
        value={String(value)}
        onChange={(count) => onChange(Number(count) as T)}
      />
    );
  }
  const set = (place: number, size: number): void => {
    const sizes = PLACES.map((other) => (other === place ? size : (value[other] ?? 0)));
    onChange(sizes.filter(Boolean).sort((one, other) => other - one) as T);
  };
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="three">
        {PLACES.map((place) => (
          <select
            key={place}
            aria-label={`${label} ${place + 1}`}
            value={value[place] ?? 0}
            onChange={(event) => set(place, Number(event.currentTarget.value))}
          >
            {Object.keys(upTo(largest)).map((size) => (
              <option key={size} value={size}>
                {size === "0" ? "–" : size}
              </option>
            ))}
          </select>
        ))}
      </div>
    </fieldset>
  );
}
