import { link, replaceRoute, route } from "../../shell/router.ts";
import { charmsOf, gearOf } from "../belongings.ts";
import type { Game } from "../game.ts";
import { fromParams, type Search, toParams } from "../link.ts";
import type { Class, Sort } from "../pkg/engine.js";
import { rememberChange } from "../remembered.ts";
import type { Catalogue, Found, Query } from "../types.ts";

/** The search that is on show, and the ways to change the latest one, which may be newer. */
export interface Asking<Q extends Query = Query, C extends Catalogue = Catalogue> {
  game: Game<C>;
  search: Search<Q>;
  change(part: Partial<Search<Q>>): void;
  ask(part: Partial<Q> | ((query: Q) => Partial<Q>)): void;
}

/** These only narrow or reorder the sets of one search. Any other change makes it a new one. */
const SAME_SEARCH = ["sort", "pin", "exclude"];

export function askingOf(game: Game, search: Search): Asking {
  const latest = (): Search => fromParams(route.peek().params, game.id, game.blank);
  const change = (part: Partial<Search>): void => {
    const before = latest();
    const params = toParams({ ...before, ...part }, game.blank);
    replaceRoute("armor", params);
    rememberChange(game.id, toParams(before, game.blank), params);
  };
  const ask: Asking["ask"] = (asked) => {
    const { query, given } = latest();
    const part = typeof asked === "function" ? asked(query) : asked;
    const isSame = Object.keys(part).every((field) => SAME_SEARCH.includes(field));
    change({ query: { ...query, ...part } as Query, given: isSame ? given : {} });
  };
  return { game, search, change, ask };
}

/** The value of a field and the way to change it, as a control's properties. */
export function bound<Q extends Query, Field extends keyof Q>(
  { search, ask }: Pick<Asking<Q>, "search" | "ask">,
  field: Field,
): { value: Q[Field]; onChange(value: Q[Field]): void } {
  return { value: search.query[field], onChange: (value) => ask({ [field]: value } as unknown as Partial<Q>) };
}

/** Short of the end of a game, a player cannot upgrade her armor fully. */
function sortOf({ summary }: Game, query: Query): Sort {
  if (query.sort && (query.sort !== "damage" || hasAttack(query))) return query.sort;
  return isEarly(summary, query) ? "forged" : "defence";
}

function isEarly(summary: Catalogue["summary"], query: Query): boolean {
  if ("last_rarity" in summary) return "max_rarity" in query && (query.max_rarity ?? Infinity) < summary.last_rarity;
  if (!("hub" in query) || (query.hub ?? query.village) === null) return false;
  return (query.hub ?? 0) < summary.last_hub || (query.village ?? 0) < summary.last_village;
}

/** Which defence counts follows the player's progress, so a change of that frees the order. */
export const sortAfterProgress = ({ sort }: Query): Sort | null =>
  sort === "defence" || sort === "forged" ? null : sort;

export const hasAttack = (query: Query): boolean =>
  query.attack !== null || ("weapon" in query && query.weapon !== null);

/** What the engine is asked: the search with the player's belongings, or with those that stand in for them. */
export function wholeQuery(game: Game, { query, given, use_owned }: Search): Query {
  const { owned, ...gear } = gearOf(game);
  const hers = { charms: charmsOf(game), ...gear, owned: use_owned ? owned : null };
  const known = Object.entries({ ...hers, ...given }).filter(([field]) => field in game.blank);
  return { ...query, ...Object.fromEntries(known), sort: sortOf(game, query) } as Query;
}

export const addressOf = (game: Game, search: Search): string =>
  new URL(link("armor", toParams(search, game.blank)), location.href).href;

/** The class whose armor was searched, which the skills decide unless the player has. */
export const classOf = (found?: Found): Class =>
  found && "class" in found.answer ? found.answer.class : "blademaster";
