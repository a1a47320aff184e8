// A link has each field of the engine's query that is not at its default, so a new field needs no code here.
import * as v from "valibot";
import * as schema from "./schemas.ts";
import { t } from "./strings.ts";
import type { Belongings, Charm, Query } from "./types.ts";
import { ELEMENTS, PARTS } from "./words.ts";

const VERSION = 2;

/** All that a link says. */
export interface Search<Q extends Query = Query> {
  game: string;
  /** Its belongings are blank. */
  query: Q;
  /** Whether a set that differs from a better one by one piece is shown as a swap under it. */
  fold: boolean;
  /** Whether the player's list of the pieces that she has counts. */
  use_owned: boolean;
  /** What stands in for the player's own. */
  given: Partial<Belongings>;
}

const PAGE_DEFAULTS = { fold: true, use_owned: false };
/** Lists that have a parameter for each item, with its name. */
const REPEATED: Record<string, string> = { skills: "skill", exclude: "exclude" };
/** Objects that have a parameter for each key, with the keys and what their values are like. */
const SPREAD: Record<string, [Record<string, string>, unknown]> = {
  pin: [{ ...Object.fromEntries(PARTS.map((part) => [part, part])), charm: "forged_charm" }, ""],
  min_resist: [Object.fromEntries(ELEMENTS.map((element) => [element, element])), 0],
};
/** Any other list or object is JSON of one of these shapes. */
const SHAPES: Record<string, v.GenericSchema> = {
  pieces: v.array(schema.OwnPiece),
  owned: v.nullable(schema.Names),
  decorations: v.nullable(schema.Tally),
  weapon_slots: schema.Sizes,
  keep_slots: schema.Sizes,
  weapon_skills: schema.Tally,
  uptime: schema.Tally,
};
export const BELONGINGS = ["charms", "pieces", "owned", "decorations"];

const written = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

/** Such as `2|Might|3`. Sized slots are `3-1`, and after a slash come the weapon slots. */
function charmText(charm: Charm): string {
  const kinds = "weapon_slots" in charm ? [charm.slots, charm.weapon_slots] : [charm.slots];
  return [kinds.map((sizes) => [sizes].flat().join("-")).join("/"), ...Object.entries(charm.skills).flat()].join("|");
}

const sizesOf = (text: string): number[] => (text ? text.split("-").map(Number) : []);

function toCharm(text: string): Charm {
  const cells = text.split("|");
  const [armor = [], weapon] = (cells[0] ?? "").split("/").map(sizesOf);
  const pairs: [string, number][] = [];
  for (let place = 1; place < cells.length; place += 2) {
    pairs.push([cells[place] ?? "", Number(cells[place + 1] || undefined)]);
  }
  const skills = Object.fromEntries(pairs);
  const points = Object.values(skills);
  const areWhole = armor.concat(weapon ?? [], points).every(Number.isInteger);
  if (!areWhole || points.length < pairs.length || !(weapon || armor.length === 1)) {
    throw new Error(t.badLink("charm", text));
  }
  return (weapon ? { slots: armor, weapon_slots: weapon, skills } : { slots: armor[0], skills }) as Charm;
}

export function toParams({ game, query, given, ...page }: Search, blank: Query): URLSearchParams {
  const params = new URLSearchParams({ v: String(VERSION), game });
  const usual: Record<string, unknown> = { ...blank, ...PAGE_DEFAULTS };
  for (const [field, value] of Object.entries({ ...query, ...page })) {
    const keys = SPREAD[field]?.[0];
    if (keys) {
      for (const [key, each] of Object.entries(value ?? {})) params.append(keys[key] ?? key, written(each));
    } else if (Array.isArray(value) && REPEATED[field]) {
      for (const each of value) params.append(REPEATED[field], written(each));
    } else if (!BELONGINGS.includes(field) && written(value) !== written(usual[field])) {
      params.append(field, written(value));
    }
  }
  const { charms, ...others } = given;
  for (const [field, value] of Object.entries(others)) params.append(field, written(value));
  for (const charm of charms ?? []) params.append("charm", charmText(charm));
  if (charms?.length === 0) params.append("charm", "");
  return params;
}

function parsed(text: string): unknown {
  // Throwing is slow, and most texts that are no JSON are plain words.
  if (/^(?!true$|false$|null$)[a-z]+$/.test(text)) return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** A parameter's value, which must be of the same kind as `usual`. The engine judges its range. */
function read(name: string, text: string, usual: unknown): unknown {
  if (typeof usual === "string") return text;
  const value = parsed(text);
  const shape = typeof usual === "object" && SHAPES[name];
  const kinds = usual === null ? ["number", "string"] : [typeof usual];
  const isWhole = typeof value !== "number" || Number.isInteger(value);
  if (shape ? v.is(shape, value) : kinds.includes(typeof value) && isWhole) return value;
  throw new Error(t.badLink(name, text));
}

/** Reads a link of a game whose empty query is `blank`. Throws if it is of a later version, or if a value makes no sense. */
export function fromParams(params: URLSearchParams, game: string, blank: Query): Search {
  if (!["1", String(VERSION), null].includes(params.get("v"))) throw new Error(t.newerLink);
  const query: Record<string, unknown> = { ...blank, ...PAGE_DEFAULTS };
  const given: Record<string, unknown> = {};
  for (const [field, usual] of Object.entries(query)) {
    const text = params.get(field);
    const [keys, like] = SPREAD[field] ?? [];
    if (keys) {
      const present = Object.entries(keys).filter(([, name]) => params.has(name));
      query[field] = Object.fromEntries(present.map(([key, name]) => [key, read(name, params.get(name) ?? "", like)]));
    } else if (REPEATED[field]) {
      query[field] = [...new Set(params.getAll(REPEATED[field]))];
    } else if (text !== null && field !== "charms") {
      (BELONGINGS.includes(field) ? given : query)[field] = read(field, text, usual);
    }
  }
  if (params.has("charm")) given.charms = params.getAll("charm").filter(Boolean).map(toCharm);
  // In version 1 the order did not follow the player's rank.
  if (params.get("v") === "1" && (params.has("hub") || params.has("village"))) query.sort ??= "defence";
  const { fold, use_owned, ...fields } = query;
  return { game, query: fields, fold, use_owned, given } as Search;
}
