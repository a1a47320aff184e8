// Version 1 of the stored charms and sets, each read into today's form.
import * as v from "valibot";
import { Names, Whole } from "./schemas.ts";
import { HOLDERS, isPart } from "./words.ts";

const Pairs = v.pipe(
  v.array(v.tuple([v.string(), Whole])),
  v.transform((pairs) => {
    const object = new Map<string, number>();
    // A charm that names one tree twice keeps both, and still waits to be mended.
    const unused = (name: string): string => (object.has(name) ? unused(`${name} `) : name);
    for (const [name, count] of pairs) object.set(unused(name), count);
    return Object.fromEntries(object);
  }),
);

export const CharmV1 = v.object({ slots: Whole, skills: Pairs });

const Gear = v.object({
  holder: v.picklist(HOLDERS),
  piece: v.nullable(v.string()),
  slots: Whole,
  free: Whole,
  decorations: Names,
});

const SetV1 = v.looseObject({
  gear: v.array(Gear),
  charm: v.nullable(CharmV1),
  skills: v.array(v.tuple([v.string(), Whole])),
  points: Pairs,
  resistances: Pairs,
  materials: Pairs,
});

export const SavedSetV1 = v.pipe(
  v.object({ game: v.string(), name: v.string(), search: v.string(), outfit: SetV1 }),
  v.transform(({ outfit: { gear, charm, skills, ...figures }, ...saved }) => {
    const byHolder = (field: keyof v.InferOutput<typeof Gear>): object =>
      Object.fromEntries(gear.map((each) => [each.holder, each[field]]));
    const set = {
      ...figures,
      ...Object.fromEntries(gear.filter(({ holder }) => isPart(holder)).map(({ holder, piece }) => [holder, piece])),
      charm: charm && 0,
      decorations: byHolder("decorations"),
      slots: byHolder("slots"),
      free: byHolder("free"),
      skills: skills.map(([skill, points]) => ({ skill, tree: "", points })),
    };
    return { ...saved, set, charm } as unknown;
  }),
);
