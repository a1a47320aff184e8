import { language } from "./preferences.ts";

/** A table of strings that answers in the current language. The Japanese must have every key of the English. */
export function translate<T extends object>(en: T, ja: NoInfer<T>): T {
  return new Proxy(en, { get: (_, key) => Reflect.get(language.value === "ja" ? ja : en, key) });
}

const grouping = new Intl.NumberFormat("en");
const signing = new Intl.NumberFormat("en", { signDisplay: "exceptZero" });

/** Most numbers need no formatter, which is slow. */
const isPlain = (value: number): boolean => Number.isInteger(value) && Math.abs(value) < 1000;

/** `12,345`, which both languages write alike. */
export const grouped = (value: number): string => (isPlain(value) ? String(value) : grouping.format(value));

/** `1.50`. A number that rounds to zero has no minus sign. */
export const decimal = (value: number, decimals: number): string => Number(value.toFixed(decimals)).toFixed(decimals);

/** `+12,345`. */
export const signed = (value: number): string =>
  isPlain(value) ? `${value > 0 ? "+" : ""}${value}` : signing.format(value);

/** `1 note`, `2 notes`. */
export const plural = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Text for matching what is typed: without case, width, spaces or the difference between the two kana. */
export const loosely = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s/g, "")
    .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));
