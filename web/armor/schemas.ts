// What is checked of stored data and of links: enough that the page can show them. The engine judges the rest.
import * as v from "valibot";
import { HOLDERS, PARTS } from "./words.ts";

export const Whole = v.pipe(v.number(), v.integer(), v.minValue(-(2 ** 31)), v.maxValue(2 ** 31 - 1));
const Byte = v.pipe(Whole, v.minValue(0), v.maxValue(255));
export const Sizes = v.array(Byte);
export const Tally = v.record(v.string(), Whole);
export const Names = v.array(v.string());

/** It may have a misspelt tree, or more slots or points than can be: such a charm waits to be mended. */
export const Charm = v.object({ slots: v.union([Byte, Sizes]), weapon_slots: v.optional(Sizes), skills: Tally });

export const OwnPiece = v.looseObject({
  name: v.nullish(v.string()),
  base: v.nullish(v.string()),
  part: v.nullish(v.picklist(PARTS)),
  defence: v.optional(Whole),
  slots: v.nullish(v.union([Byte, Sizes])),
  skills: v.optional(Tally),
});

const SlotsOfHolders = v.record(v.picklist(HOLDERS), v.union([Byte, v.array(v.looseObject({ size: Byte }))]));

export const ArmorSet = v.looseObject({
  ...v.entriesFromList(PARTS, v.nullable(v.string())),
  defence: Whole,
  damage: v.optional(v.number()),
  decorations: v.record(v.picklist(HOLDERS), Names),
  skills: v.array(v.looseObject({ skill: v.string(), points: Whole })),
  slots: SlotsOfHolders,
  free: SlotsOfHolders,
  points: Tally,
  resistances: Tally,
});
