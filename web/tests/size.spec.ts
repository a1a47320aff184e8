import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { SITE } from "./support/native.ts";

test("all the code is under 2 MB gzipped", { tag: "@desktop" }, () => {
  const paths = readdirSync(SITE, { recursive: true, encoding: "utf8" });
  const sizes = [".wasm", ".js", ".css", ".html"].map((kind) => {
    const files = paths.filter((path) => extname(path) === kind);
    const bytes = files.reduce((sum, path) => sum + gzipSync(readFileSync(join(SITE, path))).length, 0);
    console.log(`${kind}: ${files.length} files, ${Math.round(bytes / 1000)} KB`);
    return bytes;
  });
  const total = sizes.reduce((sum, bytes) => sum + bytes);
  console.log(`all: ${Math.round(total / 1000)} KB`);
  expect(total).toBeLessThan(2_000_000);
});
