import { language } from "./preferences.ts";

/** A table of strings that answers in the current language. The Japanese must have every key of the English. */
export function translate<T extends object>(en: T, ja: NoInfer<T>): T {
  return new Proxy(en, { get: (_, key) => Reflect.get(language.value === "ja" ? ja : en, key) });
}

/** Text for matching what is typed: without case, width, spaces or the difference between the two kana. */
export const loosely = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s/g, "")
    .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));
