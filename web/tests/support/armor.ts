import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { DATA } from "./native.ts";

/** A query in the command line's JSON. */
export interface NativeQuery {
  skills: string[];
  charms?: { slots: number; skills: Record<string, number> }[];
  pin?: Record<string, string>;
  min_resist?: Record<string, number>;
  exclude?: string[];
  [field: string]: unknown;
}

export function referenceQueries(game: string): NativeQuery[] {
  const lines = readFileSync(join(DATA, `armor/${game}-queries.jsonl`), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** The route of a link that asks the same. */
export function linkTo(game: string, query: NativeQuery): string {
  const { id: _id, tags: _tags, answer: _answer, skills, charms = [], exclude = [], pin, min_resist, ...plain } = query;
  const params = new URLSearchParams([
    ["game", game],
    ...skills.map((skill) => ["skill", skill]),
    ...exclude.map((name) => ["exclude", name]),
    ...charms.map((charm) => ["charm", [charm.slots, ...Object.entries(charm.skills).flat()].join("|")]),
    ...Object.entries({ ...plain, ...pin, ...min_resist }).map(([name, value]) => [name, String(value)]),
  ]);
  return `armor?${params}`;
}

/** A folder of tables as a file to pick. */
export function zipOf(folder: string, name: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => /\.(txt|csv)$/.test(path));
  const files = Object.fromEntries(paths.map((path) => [`Run/Data/${path}`, readFileSync(join(folder, path))]));
  return { name, mimeType: "application/zip", buffer: Buffer.from(zipSync(files)) };
}
