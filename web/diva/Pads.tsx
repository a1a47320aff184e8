import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { useShortcuts } from "../shell/ui/keys.ts";
import { Glyphs, TARGETS, type Target } from "./glyphs.tsx";
import { t } from "./strings.ts";

/** Each pad with its keys, for the left hand and for the right. */
const PADS: [Target, string, string][] = [
  ["L", "Q", "U"],
  ["T", "W", "I"],
  ["S", "A", "J"],
  ["X", "S", "K"],
  ["O", "D", "L"],
  ["R", "E", "O"],
];

interface Props {
  onPress(target: Target, event: Event): void;
  onRelease(target: Target, event: Event): void;
}

const targetOf = ({ code }: KeyboardEvent): Target | undefined =>
  PADS.find(([, ...keys]) => keys.some((key) => code === `Key${key}`))?.[0];

/** The game's buttons, on the screen and on the keyboard. */
export function Pads({ onPress, onRelease }: Props): VNode {
  useShortcuts((event) => {
    const target = targetOf(event);
    if (target && !event.repeat) onPress(target, event);
    return target !== undefined;
  });
  useEffect(() => {
    const onKeyUp = (event: KeyboardEvent): void => {
      const target = targetOf(event);
      if (target) onRelease(target, event);
    };
    addEventListener("keyup", onKeyUp);
    return () => removeEventListener("keyup", onKeyUp);
  }, [onRelease]);

  return (
    <div class="pads" data-repeats>
      {PADS.map(([target, ...keys]) => (
        <button
          key={target}
          type="button"
          class="pad"
          aria-label={{ L: t.slideLeft, R: t.slideRight }[target as string] ?? TARGETS[target].symbol}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            onPress(target, event);
          }}
          onPointerUp={(event) => onRelease(target, event)}
          onPointerCancel={(event) => onRelease(target, event)}
          onContextMenu={(event) => event.preventDefault()}
          onClick={(event) => {
            // A click with no pointer behind it comes from the keyboard or a screen reader.
            if (event.detail > 0) return;
            onPress(target, event);
            onRelease(target, event);
          }}
        >
          <Glyphs letters={target} />
          <kbd>{keys.join(" ")}</kbd>
        </button>
      ))}
    </div>
  );
}
