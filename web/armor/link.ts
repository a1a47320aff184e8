import * as v from "valibot";
import type { Charm, Query, Sort } from "./pkg/engine.js";
import { Charm as CharmSchema } from "./shelves.ts";
import { t } from "./strings.ts";
import { ELEMENTS, PARTS } from "./words.ts";

const VERSION = "1";

/** All that a link says. */
export interface Search {
  game: string;
  query: Query;
  sort: Sort;
  /** Whether a set that differs from a better one by one piece is shown as a swap under it. */
  fold: boolean;
  /** Charms that stand in for the player's own. */
  charms?: Charm[];
}

export const blankSearch = (game: string): Search => ({
  game,
  query: {
    skills: [],
    class: "blademaster",
    gender: "male",
    hub: null,
    village: null,
    weapon_slots: 0,
    pin: {},
    exclude: [],
    region: "west",
    allow_event: true,
    allow_arena: true,
    allow_bad: false,
    min_resist: {},
  },
  sort: "defence",
  fold: true,
});

type Scalar = string | number | boolean | null | undefined;

/** The parameters that have one value each, by their names in a link. */
const scalars = ({ query, sort, fold }: Search): Record<string, Scalar> => ({
  class: query.class,
  gender: query.gender,
  hub: query.hub,
  village: query.village,
  weapon_slots: query.weapon_slots,
  region: query.region,
  allow_event: query.allow_event,
  allow_arena: query.allow_arena,
  allow_bad: query.allow_bad,
  ...Object.fromEntries(PARTS.map((part) => [part, query.pin[part]])),
  ...Object.fromEntries(ELEMENTS.map((element) => [element, query.min_resist[element]])),
  sort,
  fold,
});

export function toParams(search: Search): URLSearchParams {
  const params = new URLSearchParams({ v: VERSION, game: search.game });
  for (const skill of search.query.skills) params.append("skill", skill);
  const defaults = scalars(blankSearch(search.game));
  for (const [name, value] of Object.entries(scalars(search))) {
    if (value !== defaults[name]) params.append(name, String(value));
  }
  for (const name of search.query.exclude) params.append("exclude", name);
  for (const { slots, skills } of search.charms ?? []) params.append("charm", [slots, ...skills.flat()].join("|"));
  if (search.charms?.length === 0) params.append("charm", "");
  return params;
}

function toCharm(text: string): Charm {
  const [slots, ...cells] = text.split("|");
  const skills = cells.flatMap((tree, index) => (index % 2 ? [] : [[tree, Number(cells[index + 1] || undefined)]]));
  const charm = { slots: Number(slots || undefined), skills };
  if (!v.is(CharmSchema, charm)) throw new Error(t.badLink("charm", text));
  return charm;
}

/** Reads a link. Throws if it is of a later version, or if a value makes no sense. */
export function fromParams(params: URLSearchParams): Search {
  if ((params.get("v") ?? VERSION) !== VERSION) throw new Error(t.newerLink);
  const word = <T extends string>(name: string, usual: T, other: T): T => {
    const value = params.get(name) ?? usual;
    if (value !== usual && value !== other) throw new Error(t.badLink(name, value));
    return value as T;
  };
  const flag = (name: string, usual: boolean): boolean => word(name, `${usual}`, `${!usual}`) === "true";
  const whole = (name: string, least: number, most: number): number | null => {
    const text = params.get(name);
    if (text === null) return null;
    if (!/^-?\d+$/.test(text) || Number(text) < least || Number(text) > most) throw new Error(t.badLink(name, text));
    return Number(text);
  };
  const given = <T>(names: readonly string[], read: (name: string) => T | null): Record<string, T> =>
    Object.fromEntries(names.filter((name) => params.has(name)).map((name) => [name, read(name) as T]));

  return {
    game: params.get("game") ?? "sample",
    query: {
      skills: [...new Set(params.getAll("skill"))],
      class: word("class", "blademaster", "gunner"),
      gender: word("gender", "male", "female"),
      hub: whole("hub", 0, 99),
      village: whole("village", 0, 99),
      weapon_slots: whole("weapon_slots", 0, 3) ?? 0,
      pin: given(PARTS, (part) => params.get(part)),
      exclude: [...new Set(params.getAll("exclude"))],
      region: word("region", "west", "japan"),
      allow_event: flag("allow_event", true),
      allow_arena: flag("allow_arena", true),
      allow_bad: flag("allow_bad", false),
      min_resist: given(ELEMENTS, (element) => whole(element, -999, 999)),
    },
    sort: word("sort", "defence", "slots"),
    fold: flag("fold", true),
    charms: params.has("charm") ? params.getAll("charm").filter(Boolean).map(toCharm) : undefined,
  };
}
