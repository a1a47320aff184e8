import type { Element, Holder, Part } from "./pkg/engine.js";

export const PARTS = ["head", "body", "arms", "waist", "legs"] as const satisfies Part[];
export const HOLDERS = [...PARTS, "charm", "weapon"] as const satisfies Holder[];
export const ELEMENTS = ["fire", "water", "thunder", "ice", "dragon"] as const satisfies Element[];

/** The invented games, one of each family. */
export const SAMPLE = "sample";
export const LEVELS_SAMPLE = "sample-levels";
export const SAMPLES = [LEVELS_SAMPLE, SAMPLE];

export const isPart = (holder: string): holder is Part => PARTS.some((part) => part === holder);
export const isSample = (game: string): boolean => SAMPLES.includes(game);

/** The numbers from `first` to `last`, as choices. */
export const upTo = (last: number, first = 0): Record<string, string> =>
  Object.fromEntries(Array.from({ length: last - first + 1 }, (_, step) => [first + step, String(first + step)]));

/** The object without one key. */
export const without = <T extends object>(object: T, key: string): T =>
  Object.fromEntries(Object.entries(object).filter(([other]) => other !== key)) as T;
