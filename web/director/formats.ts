// The fields that the workbench reads of the director's published JSON, which docs/formats/director.md fixes.
// The page takes only the types. The tests hold the engine's answers to the schemas, so the two cannot drift apart.
import * as v from "valibot";

type Of<Schema extends v.GenericSchema> = v.InferOutput<Schema>;

const [number, text, flag] = [v.number(), v.string(), v.boolean()];

const Policy = v.picklist(["fixed", "paper", "adaptive"]);
export type Policy = Of<typeof Policy>;

const Gait = v.picklist(["crouch", "walk", "sprint"]);
export type Gait = Of<typeof Gait>;

const Ending = v.picklist(["exit", "guard", "reinforcements", "timeout"]);

export const Persona = v.picklist(["novice", "average", "expert", "learner", "farmer", "hoarder", "sandbagger"]);
export type Persona = Of<typeof Persona>;

const Tile = v.strictTuple([number, number]);
export type Tile = Of<typeof Tile>;

const Why = v.object({ rule: text, text, values: v.record(text, v.union([number, v.array(number), text])) });
export type Why = Of<typeof Why>;

export const Order = v.object({ sum: number, why: v.array(Why) });
export type Order = Of<typeof Order>;

export const Debrief = v.object({
  vigilance: number,
  rooms: v.array(v.object({ id: text, weight: number })),
  why: v.array(Why),
});
export type Debrief = Of<typeof Debrief>;

export const RaidPlan = v.object({
  ...Debrief.entries,
  level: number,
  params: v.record(text, v.union([number, flag])),
  guards: v.array(v.object({ extra: flag, adapted: flag, rooms: v.array(text) })),
});
export type RaidPlan = Of<typeof RaidPlan>;

export const RaidMap = v.object({
  location: text,
  tiles: v.array(text),
  room_at: v.array(v.array(v.nullable(number))),
  exit: Tile,
  containers: v.array(v.object({ at: Tile, safe: flag })),
  routes: v.array(v.array(Tile)),
  guards_due: number,
});
export type RaidMap = Of<typeof RaidMap>;

export const Frame = v.object({
  t: number,
  player: v.object({
    at: Tile,
    gait: Gait,
    seen: flag,
    carried: number,
    free_litres: number,
    work: v.nullable(number),
  }),
  guards: v.array(
    v.object({ at: Tile, facing: Tile, state: v.picklist(["patrol", "chase", "search"]), noticed: flag }),
  ),
  open_doors: v.array(Tile),
  finished: v.array(number),
  dropped: v.array(Tile),
  countdown: v.nullable(number),
  intensity: number,
  phase: v.picklist(["build", "sustain", "fade", "relax"]),
  directive: v.picklist(["hold", "press", "withdraw"]),
  ending: v.nullable(Ending),
});
export type Frame = Of<typeof Frame>;

export const Location = v.object({ name: text, vigilance: number, guards: number });
export type Location = Of<typeof Location>;

export const Upgrade = v.object({ kind: text, level: number, price: number });
export type Upgrade = Of<typeof Upgrade>;

export const RaidRecord = v.object({
  location: text,
  level: number,
  vigilance: number,
  ending: Ending,
  takings: number,
  seconds: number,
});
export type RaidRecord = Of<typeof RaidRecord>;

export const OrderRecord = v.object({ sum: number, met: flag });
export type OrderRecord = Of<typeof OrderRecord>;

const [pairing, course] = [{ persona: Persona, policy: Policy }, v.array(number)];

export const Evaluation = v.object({
  campaigns: number,
  target: number,
  results: v.array(v.object({ ...pairing, metric: text, mean: number, low: number, high: number })),
  goals: v.array(v.object({ name: text, claim: text, measured: text, met: flag })),
  curves: v.array(v.object({ ...pairing, level: course, order: course, stock: course })),
});
export type Evaluation = Of<typeof Evaluation>;

export const PatrolMap = v.object({ policy: Policy, location: text, raids: v.array(v.array(v.nullable(number))) });
export type PatrolMap = Of<typeof PatrolMap>;
