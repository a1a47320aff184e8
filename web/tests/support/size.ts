import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { SITE } from "./native.ts";

/** The gzipped bytes of the site's files that have one of these extensions. */
export function gzippedSize(...extensions: string[]): number {
  return readdirSync(SITE, { recursive: true, encoding: "utf8" })
    .filter((path) => extensions.includes(extname(path)))
    .reduce((sum, path) => sum + gzipSync(readFileSync(join(SITE, path))).length, 0);
}
