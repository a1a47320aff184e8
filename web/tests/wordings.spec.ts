import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, ROOT, test } from "./support/index.ts";

/** Each table of wordings, and the source whose messages reach a page through it. */
const SOURCES = {
  "shell/wording.ts": ["crates/text/src"],
  "diva/messages.ts": ["crates/diva/src", "web/wasm/diva/src"],
  "armor/messages.ts": ["crates/armor/src", "web/wasm/armor/src", "web/wasm/armor/family/src"],
  "wars/messages.ts": ["crates/wars-engine/src", "crates/wars-bot/src", "web/wasm/wars/src"],
  "director/messages.ts": ["crates/director/src", "crates/director-sim/src", "web/wasm/director/src"],
};

function codesIn(folder: string): string[] {
  const files = readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" });
  return files
    .filter((file) => file.endsWith(".rs"))
    .map((file) => readFileSync(join(ROOT, folder, file), "utf8").replace(/^\s*\/\/.*$/gm, ""))
    .flatMap((source) => [...source.matchAll(/message!\(\s*"(\w+)"/g)].map((match) => match[1]));
}

for (const [table, folders] of Object.entries(SOURCES)) {
  test(`${table} words every message of its engine in Japanese`, { tag: "@desktop" }, () => {
    const path = join(ROOT, "web", table);
    const wordings = existsSync(path) ? readFileSync(path, "utf8") : "";
    const codes = folders.flatMap(codesIn);
    expect(codes).not.toEqual([]);
    expect(codes.filter((code) => !new RegExp(`^\\s*${code}:`, "m").test(wordings))).toEqual([]);
  });
}
