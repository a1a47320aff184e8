import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { test } from "@playwright/test";
import { TOOLS } from "../shell/tools.ts";
import { ROOT } from "../tests/support/native.ts";
import { gzippedSize } from "../tests/support/size.ts";

test("the size of the code, gzipped", () => {
  const print = (what: string, bytes: number) => console.log(`${what}: ${Math.round(bytes / 1000)} KB`);
  for (const tool of TOOLS) {
    const folder = join(ROOT, "web", tool, "pkg");
    for (const name of readdirSync(folder).filter((name) => name.endsWith(".wasm"))) {
      print(`${tool}'s ${name}`, gzipSync(readFileSync(join(folder, name))).length);
    }
  }
  print("scripts, styles and the page", gzippedSize(".js", ".css", ".html"));
  print("all", gzippedSize(".wasm", ".js", ".css", ".html"));
});
