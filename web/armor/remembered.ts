// The player's own last search of each game. A link that she only follows changes nothing here.
import { hunterOf, withHunter } from "./hunter.ts";
import { BELONGINGS } from "./link.ts";
import { lastSearches } from "./shelves.ts";
import { SAMPLE } from "./words.ts";

const EXAMPLE = "game=sample&skill=Might (L)&skill=Keen Edge&skill=Sure Step %2B1&weapon_slots=2";
/** A search is stored once it has stood this long, so that storing does not slow its answer. */
const STORE_AFTER_MS = 500;

/** By game, the searches that wait to be stored. */
const waiting = new Map<string, { timer: number; store(): void }>();

addEventListener("pagehide", () => {
  for (const { store } of waiting.values()) store();
});

/** What stands in for her own belongings is for one search only. */
const withoutGiven = (params: URLSearchParams): URLSearchParams =>
  new URLSearchParams([...params].filter(([name]) => name !== "charm" && !BELONGINGS.includes(name)));

/** The last search of a game, or the last of all. */
export function lastSearch(game?: string): URLSearchParams {
  const searches = [...(lastSearches.items ?? [])].filter(([id]) => game === undefined || id === game);
  const [, last] = searches.sort(([, one], [, other]) => other.at - one.at)[0] ?? [];
  const first = game === undefined || game === SAMPLE ? EXAMPLE : { game };
  return withoutGiven(new URLSearchParams(last?.search ?? first));
}

export const herHunter = (game: string): string => hunterOf(lastSearch(game));

export function remember(game: string, params: URLSearchParams): void {
  clearTimeout(waiting.get(game)?.timer);
  waiting.delete(game);
  lastSearches.put(game, { at: Date.now(), search: withoutGiven(params).toString() });
}

/** Notes a change that she made. If the search had another player's ranks and filters, hers are kept. */
export function rememberChange(game: string, before: URLSearchParams, after: URLSearchParams): void {
  const hers = herHunter(game);
  if (hunterOf(before) === hers && hunterOf(after) !== hers) {
    remember(game, after);
    return;
  }
  clearTimeout(waiting.get(game)?.timer);
  const store = (): void => remember(game, withHunter(after, herHunter(game)));
  waiting.set(game, { timer: window.setTimeout(store, STORE_AFTER_MS), store });
}
