import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { test } from "@playwright/test";
import { TOOLS } from "../shell/tools.ts";
import { ROOT } from "../tests/support/native.ts";
import { gzippedSize } from "../tests/support/size.ts";

test("the size of the code, gzipped", () => {
  const print = (what: string, bytes: number) => console.log(`${what}: ${Math.round(bytes / 1000)} KB`);
  for (const tool of TOOLS) {
    print(`${tool}'s engine`, gzipSync(readFileSync(join(ROOT, "web", tool, "pkg/engine_bg.wasm"))).length);
  }
  print("scripts, styles and the page", gzippedSize(".js", ".css", ".html"));
  print("all", gzippedSize(".wasm", ".js", ".css", ".html"));
});
