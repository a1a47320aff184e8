import * as v from "valibot";
import { link, route } from "../shell/router.ts";
import { Shelf } from "../shell/storage/shelf.ts";
import { hunterOf } from "./hunter.ts";
import { union, withPieces } from "./merge.ts";
import type { Holder } from "./pkg/engine.js";
import * as schema from "./schemas.ts";
import type { ArmorSet, Charm, OwnPiece } from "./types.ts";
import { CharmV1, SavedSetV1 } from "./version1.ts";
import { HOLDERS, isSample } from "./words.ts";

/** A schema that checks only part of one of the engine's types. */
const standingFor = <T>(checked: v.GenericSchema): v.GenericSchema<unknown, T> =>
  checked as v.GenericSchema<unknown, T>;

interface LastSearch {
  at: number;
  search: string;
}

const hasFilters = ({ search }: LastSearch): boolean => hunterOf(new URLSearchParams(search)) !== "";

/** By game: the query of the link of the player's own last search, and when she made it. */
export const lastSearches = new Shelf<LastSearch>({
  name: "armor/searches",
  version: 1,
  schema: v.object({ at: v.number(), search: v.string() }),
  replaceable: true,
  backsUp: () => true,
  merge: (present, restored) => (present.at > restored.at && hasFilters(present) ? present : restored),
  onRestored: (games) => openLastOf(games),
});

/** Makes the last played of these games the one that the app opens on. */
async function openLastOf(games: string[]): Promise<void> {
  const searches = await lastSearches.load();
  const at = (game: string): number => searches.get(game)?.at ?? 0;
  const [game] = games.filter((game) => !isSample(game)).sort((one, other) => at(other) - at(one));
  if (game === undefined) return;
  const search = searches.get(game)?.search ?? new URLSearchParams({ game }).toString();
  await lastSearches.put(game, { at: Date.now(), search });
  if (route.peek().page === "armor") location.hash = link("armor", new URLSearchParams(search));
}

/** By game. */
export const charmLists = new Shelf<Charm[]>({
  name: "armor/charms",
  version: 2,
  schema: standingFor(v.array(v.union([CharmV1, schema.Charm]))),
  merge: union,
  // An older backup has no searches, so her charms must tell her game.
  onRestored: async (games) => {
    if ([...(await lastSearches.load()).keys()].every(isSample)) await openLastOf(games);
  },
});

/** What the player has besides charms. With no `decorations`, she has not counted them. */
export interface Gear {
  owned: string[];
  pieces: OwnPiece[];
  decorations: Record<string, number> | null;
}

/** By game. */
export const gearLists = new Shelf<Gear>({
  name: "armor/gear",
  version: 1,
  schema: standingFor(
    v.object({ owned: schema.Names, pieces: v.array(schema.OwnPiece), decorations: v.nullable(schema.Tally) }),
  ),
  merge: (present, restored) => {
    const counts = Object.entries(restored.decorations ?? {});
    const most = counts.map(([name, count]) => [name, Math.max(count, present.decorations?.[name] ?? 0)]);
    return {
      owned: union(present.owned, restored.owned),
      pieces: withPieces(present.pieces, restored.pieces),
      decorations: restored.decorations ? { ...present.decorations, ...Object.fromEntries(most) } : present.decorations,
    };
  },
});

/** `search` is the query of the link that found the set. */
export interface SavedSet {
  game: string;
  name: string;
  search: string;
  set: ArmorSet;
  charm: Charm | null;
}

const SavedSet = v.object({
  game: v.string(),
  name: v.string(),
  search: v.string(),
  set: schema.ArmorSet,
  charm: v.nullable(schema.Charm),
});

export const savedSets = new Shelf<SavedSet>({
  name: "armor/sets",
  version: 2,
  schema: standingFor(
    v.lazy((data) => (data instanceof Object && "outfit" in data ? v.pipe(SavedSetV1, SavedSet) : SavedSet)),
  ),
  describe: ({ name }) => name,
});

/** A set that the player names piece by piece. A decoration with no holder goes wherever it fits. */
export interface NamedSet {
  pieces: string[];
  decorations: [Holder | null, string][];
  charm?: Charm;
}

/** By game. */
export const namedSets = new Shelf<NamedSet>({
  name: "armor/named",
  version: 1,
  schema: standingFor(
    v.object({
      pieces: schema.Names,
      decorations: v.array(v.tuple([v.nullable(v.picklist(HOLDERS)), v.string()])),
      charm: v.optional(schema.Charm),
    }),
  ),
  replaceable: true,
});

/** By game: its tables as a zip, and when they were added. Those that were downloaded can be had again. */
export const keptTables = new Shelf({
  name: "armor/tables",
  version: 1,
  schema: v.object({
    added: v.number(),
    zip: v.custom<Uint8Array>((zip) => zip instanceof Uint8Array),
    title: v.optional(v.string()),
    downloaded: v.optional(v.boolean()),
  }),
  replaceable: true,
  backsUp: ({ downloaded }) => !downloaded,
  describe: ({ title }, game) => title ?? game,
});
