import * as v from "valibot";
import { Shelf } from "../shell/storage/shelf.ts";
import { ELEMENTS, HOLDERS, PARTS } from "./words.ts";

const Whole = v.pipe(v.number(), v.integer());
const Slots = v.pipe(Whole, v.minValue(0), v.maxValue(3));
const Points = v.pipe(Whole, v.minValue(-(2 ** 31)), v.maxValue(2 ** 31 - 1));
const Tally = v.array(v.tuple([v.string(), Whole]));

/** It may have a misspelt tree, or more slots or points than can be: such a charm waits to be mended. */
export const Charm = v.object({
  slots: v.pipe(Whole, v.minValue(0), v.maxValue(255)),
  skills: v.array(v.tuple([v.string(), Points])),
});

/** By game. */
export const charmLists = new Shelf({ name: "armor/charms", version: 1, schema: v.array(Charm) });

const Outfit = v.object({
  gear: v.array(
    v.object({
      holder: v.picklist(HOLDERS),
      piece: v.nullable(v.string()),
      slots: Slots,
      free: Slots,
      decorations: v.array(v.string()),
    }),
  ),
  charm: v.nullable(Charm),
  defence: Whole,
  first_defence: Whole,
  free_slots: Whole,
  skills: Tally,
  points: Tally,
  resistances: v.array(v.tuple([v.picklist(ELEMENTS), Whole])),
  materials: Tally,
  swaps: v.array(v.object({ part: v.picklist(PARTS), piece: v.nullable(v.string()), defence: Whole })),
});

/** `search` is the query of the link that found the set. */
const SavedSet = v.object({ game: v.string(), name: v.string(), search: v.string(), outfit: Outfit });
export type SavedSet = v.InferOutput<typeof SavedSet>;
export const savedSets = new Shelf<SavedSet>({ name: "armor/sets", version: 1, schema: SavedSet });

/** By game: its tables as a zip, and when they were added. */
export const keptTables = new Shelf({
  name: "armor/tables",
  version: 1,
  schema: v.object({ added: v.number(), zip: v.custom<Uint8Array>((zip) => zip instanceof Uint8Array) }),
  replaceable: true,
});

/** By game: the query of its last search's link, and when that was made. */
export const lastSearches = new Shelf({
  name: "armor/searches",
  version: 1,
  schema: v.object({ at: v.number(), search: v.string() }),
  replaceable: true,
});
