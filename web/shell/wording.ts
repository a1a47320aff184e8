import { language } from "./preferences.ts";
import { route } from "./router.ts";

/** A sentence from an engine: its English, and the code and values from which the page can word it itself. */
export interface Coded {
  code: string;
  values: Record<string, string>;
}
export type Message = Coded & { text: string };
/** What an engine throws. */
export type InputError = Coded & {
  cause: string;
  file?: string | null;
  place: "whole" | { line: number } | { line_column: [number, number] } | { byte: number } | { entry: number };
};

/** The Japanese for each code. `{name}` stands for that value. A function may word the values too. */
export type Wordings = Record<string, string | ((values: Record<string, string>) => string)>;

/** For each tool's page, the Japanese for what its engine counts against a limit. Two engines may share an English word. */
const counted = new Map<string, Record<string, string>>();

const japanese: Wordings = {
  zero_byte: "テキストファイルではありません（ゼロのバイトがあります）。UTF-8 で保存してください",
  bad_text: "{name} として読めない文字があります。UTF-8 で保存してください",
  bad_json: "JSON として読めないか、項目や値が正しくありません",
  big_table: "表が大きすぎます（上限 {rows} 行、{cells} セル）",
  long_row: "この行は列が多すぎます（上限 {most}）",
  too_big: "ファイルが大きすぎます（上限 {limit}）",
  too_many: ({ what = "", limit }) => `${counted.get(route.peek().page)?.[what] ?? what}が多すぎます（上限 ${limit}）`,
};

/** Each tool adds the wordings of its engine's codes, from its `messages.ts`. */
export function addWordings(wordings: Wordings): void {
  Object.assign(japanese, wordings);
}

/** Each tool names the things that its engine can find too many of. */
export function addCounted(page: string, names: Record<string, string>): void {
  counted.set(page, names);
}

/** The names that an engine's "did you mean" offers. */
export function suggestion(hint = ""): string {
  const names = hint.match(/"[^"]*"/g);
  return names ? `（もしかして ${names.join("、")}）` : "";
}

/** A sentence from an engine in the page's language. One with no wording stays English. */
export function worded({ code, values, text }: Message): string {
  const wording = language.value === "ja" && Object.hasOwn(japanese, code) ? japanese[code] : undefined;
  if (wording === undefined) return text;
  if (typeof wording === "function") return wording(values);
  return wording.replace(/\{(\w+)\}/g, (_, name: string) => values[name] ?? "");
}

function placeOf(place: InputError["place"]): string | undefined {
  const isJapanese = language.value === "ja";
  if (place === "whole") return undefined;
  if ("byte" in place) return isJapanese ? `${place.byte} バイト目` : `byte ${place.byte}`;
  if ("entry" in place) return isJapanese ? `${place.entry} 件目` : `entry ${place.entry}`;
  if ("line" in place) return isJapanese ? `${place.line} 行目` : `line ${place.line}`;
  const [line, column] = place.line_column;
  return isJapanese ? `${line} 行目 ${column} 文字目` : `line ${line}, column ${column}`;
}

/** The text of anything that was thrown, in the page's language. */
export function messageOf(error: unknown): string {
  if (error instanceof Error) return error.message;
  if (!(error instanceof Object && "place" in error)) return String(error);
  const input = error as InputError;
  return [input.file, placeOf(input.place), worded({ ...input, text: input.cause })].filter(Boolean).join(": ");
}
