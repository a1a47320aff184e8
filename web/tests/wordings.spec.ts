import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { compact, decimal, grouped, short, signed } from "../shell/numbers.ts";
import { expect, ROOT, test } from "./support/index.ts";

/** Each table of wordings, and the source whose messages reach a page through it. */
const SOURCES = {
  "shell/wording.ts": ["crates/text/src"],
  "diva/messages.ts": ["crates/diva/src", "web/wasm/diva/src"],
  "armor/messages.ts": ["crates/armor/src", "web/wasm/armor/src", "web/wasm/armor/family/src"],
  "wars/messages.ts": ["crates/wars-engine/src", "crates/wars-bot/src", "web/wasm/wars/src"],
  "director/messages.ts": ["crates/director/src", "crates/director-sim/src", "web/wasm/director/src"],
};

const CODE = /(?:message!|Message::coded)\(\s*"(\w+)"/g;
const COUNTED = /(?:check_count\(\s*|const WHAT: &'static str = )"([^"]+)"/g;
const UNCODED = /(?:InputError::\w+|\.error)\(\s*(?:\w+,\s*)?(?:format!\(\s*)?(?:r#)?"(.*)"/g;

function foundIn(folder: string, pattern: RegExp, except?: string): string[] {
  const files = readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" });
  return files
    .filter((file) => file.endsWith(".rs") && file !== except)
    .map((file) => readFileSync(join(ROOT, folder, file), "utf8").replace(/^\s*\/\/.*$/gm, ""))
    .flatMap((source) => [...source.matchAll(pattern)].map((match) => match[1]));
}

for (const [table, folders] of Object.entries(SOURCES)) {
  test(`${table} words every message of its engine in Japanese`, { tag: "@desktop" }, () => {
    const path = join(ROOT, "web", table);
    const wordings = existsSync(path) ? readFileSync(path, "utf8") : "";
    const codes = folders.flatMap((folder) => foundIn(folder, CODE));
    expect(codes).not.toEqual([]);
    expect(codes.filter((code) => !new RegExp(`^\\s*${code}:`, "m").test(wordings))).toEqual([]);
  });
}

test("every refusal of the armor engine has a code", { tag: "@desktop" }, () => {
  // Only the command line looks up a game to download by its name.
  expect(foundIn("crates/armor/src", UNCODED, "sources.rs")).toEqual([]);
});

// The other engines count only in formats that no page opens.
for (const table of ["diva/messages.ts", "armor/messages.ts"]) {
  test(`${table} has a Japanese name for all that its engine counts`, { tag: "@desktop" }, () => {
    const [, names = ""] = readFileSync(join(ROOT, "web", table), "utf8").split(`addCounted("${dirname(table)}", {`);
    const counted = SOURCES[table].flatMap((folder) => foundIn(folder, COUNTED));
    expect(counted).not.toEqual([]);
    expect(counted.filter((what) => !new RegExp(`^\\s*"?${what}"?:`, "m").test(names))).toEqual([]);
  });
}

test("numbers are grouped, and one that shows as zero has no sign", { tag: "@desktop" }, () => {
  expect([-0.04, -0, -0.06, 1.5].map((value) => decimal(value, 1))).toEqual(["0.0", "0.0", "-0.1", "1.5"]);
  expect([-0, -0.0001, 999, 12345, -1234.5].map(grouped)).toEqual(["0", "0", "999", "12,345", "-1,234.5"]);
  expect([-0.004, -0.006, 1234.567].map(short)).toEqual(["0", "-0.01", "1,234.57"]);
  expect([-0.004, -0.5, 1234.567].map(compact)).toEqual(["0", "-0.5", "1.23K"]);
  expect([-0, -0.0001, 7, 12345, -12345].map(signed)).toEqual(["0", "0", "+7", "+12,345", "-12,345"]);
});
