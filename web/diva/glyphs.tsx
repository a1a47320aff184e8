import type { VNode } from "preact";

/** The targets, by their letters in a chart. Each path fits a square from -8 to 8. */
export const TARGETS = {
  T: { symbol: "△", lane: 0, path: "M0-6.5 7 5.5H-7Z" },
  S: { symbol: "□", lane: 1, path: "M-5.5-5.5h11v11h-11Z" },
  X: { symbol: "×", lane: 2, path: "M-5.5-5.5l11 11m0-11-11 11" },
  O: { symbol: "○", lane: 3, path: "M-6 0A6 6 0 1 0 6 0 6 6 0 1 0-6 0" },
  L: { symbol: "←", lane: 4, path: "M3-6-3 0 3 6" },
  R: { symbol: "→", lane: 4, path: "M-3-6 3 0-3 6" },
} as const;

export type Target = keyof typeof TARGETS;
export const BUTTONS = ["T", "S", "X", "O"] as const;
export type ButtonLetter = (typeof BUTTONS)[number];

export const targetsIn = (letters: string): Target[] => [...letters] as Target[];

export const symbols = (letters: string): string =>
  targetsIn(letters)
    .map((target) => TARGETS[target].symbol)
    .join("");

export function Glyphs({ letters }: { letters: string }): VNode {
  return (
    <svg class="glyphs" role="img" aria-label={symbols(letters)} viewBox={`-9 -9 ${18 * letters.length} 18`}>
      {targetsIn(letters).map((target, index) => (
        <path
          key={target}
          d={TARGETS[target].path}
          stroke={`var(--${target})`}
          transform={`translate(${18 * index})`}
        />
      ))}
    </svg>
  );
}
