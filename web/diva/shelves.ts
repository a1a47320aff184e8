import * as v from "valibot";
import { Shelf } from "../shell/storage/shelf.ts";

const Difficulty = v.picklist(["hard", "extreme"]);
const Letters = v.pipe(v.string(), v.regex(/^T?S?X?O?$/));
const Count = v.pipe(v.number(), v.integer(), v.minValue(0));

const Chart = v.object({
  file: v.string(),
  title: v.nullable(v.string()),
  grade: v.nullable(v.picklist(["easy", "normal", "hard", "extreme", "extra extreme"])),
  difficulty: v.nullable(Difficulty),
  stars: v.nullable(v.number()),
  notes: Count,
  csv: v.string(),
});
export type Chart = v.InferOutput<typeof Chart>;
export const charts = new Shelf<Chart>({ name: "diva/charts", version: 1, schema: Chart });

const Dials = v.object({
  style: v.picklist(["casual", "perfect", "greedy"]),
  timing: v.picklist(["beat", "cool", "fine", "any"]),
  objective: v.picklist(["score", "attainment"]),
  rules: v.picklist(["arcade", "article"]),
  old_cabinet: v.boolean(),
  max_mistakes: v.optional(Count),
  min_life: v.optional(Count),
  release_frames: v.optional(Count),
  margin: v.optional(Count),
});
export type Dials = v.InferOutput<typeof Dials>;

/** The open chart, which is the sample if there is none, and the dials. */
const View = v.object({ chart: v.optional(v.string()), dials: Dials });
export type View = v.InferOutput<typeof View>;
export const views = new Shelf<View>({ name: "diva/view", version: 1, schema: View, replaceable: true });

const Tempo = v.object({
  bpm: v.pipe(v.number(), v.minValue(1), v.maxValue(1000)),
  first_beat: v.number(),
  /** Lines of the grid to a beat. */
  division: v.pipe(Count, v.minValue(1), v.maxValue(48)),
  snap: v.boolean(),
});
export type Tempo = v.InferOutput<typeof Tempo>;

const Work = v.object({
  title: v.string(),
  difficulty: Difficulty,
  end: v.optional(v.number()),
  notes: v.array(
    v.object({
      time: v.number(),
      press: Letters,
      hold: Letters,
      left: Count,
      right: Count,
      chain: v.nullable(v.picklist(["start", "piece"])),
    }),
  ),
  tempo: Tempo,
  /** Where in the video the song begins, in seconds. */
  video_start: v.number(),
  /** How late the player taps, in milliseconds. */
  lag: v.number(),
});
/** What is open in the editor. */
export type Work = v.InferOutput<typeof Work>;
export const drafts = new Shelf<Work>({ name: "diva/drafts", version: 1, schema: Work });
