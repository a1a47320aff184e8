import type { Element, Holder, Part } from "./pkg/engine.js";

export const PARTS = ["head", "body", "arms", "waist", "legs"] as const satisfies Part[];
export const HOLDERS = [...PARTS, "charm", "weapon"] as const satisfies Holder[];
export const ELEMENTS = ["fire", "water", "thunder", "ice", "dragon"] as const satisfies Element[];

export const isPart = (holder: string): holder is Part => PARTS.some((part) => part === holder);
