import { signal } from "@preact/signals";
import * as v from "valibot";
import { SessionItem } from "../shell/storage/session.ts";
import { Shelf } from "../shell/storage/shelf.ts";
import { t } from "./strings.ts";

const Difficulty = v.picklist(["hard", "extreme"]);
const Letters = v.pipe(v.string(), v.regex(/^T?S?X?O?$/));
const Count = v.pipe(v.number(), v.integer(), v.minValue(0));

const Chart = v.object({
  file: v.string(),
  title: v.nullable(v.string()),
  original_title: v.nullish(v.string()),
  grade: v.nullable(v.picklist(["easy", "normal", "hard", "extreme", "extra extreme"])),
  /** What it is scored as, which the player may set. */
  difficulty: v.nullable(Difficulty),
  stars: v.nullable(v.number()),
  notes: Count,
  csv: v.string(),
  /** The id of the draft that it was made from. Planning that draft again replaces it. */
  draft: v.optional(v.string()),
});
export type Chart = v.InferOutput<typeof Chart>;
export const charts = new Shelf<Chart>({
  name: "diva/charts",
  version: 2,
  schema: Chart,
  describe: (chart) => chart.title ?? chart.file,
});

/** The player's own route through each chart, as the text of a sheet. */
export const sheets = new Shelf<string>({
  name: "diva/sheets",
  version: 1,
  schema: v.string(),
  describe: (_, id) => `${t.myRoute}: ${id || t.sample}`,
});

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

const StoredView = v.object({
  /** None stands for the sample. */
  chart: v.optional(v.string()),
  dials: Dials,
  hands: v.optional(v.picklist(["human", "perfect"])),
  /** In milliseconds. None until the player has set it. */
  scatter: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(100))),
  /** The route on show: the best, her own, or a stage by its number. */
  showing: v.optional(v.union([v.picklist(["best", "mine"]), Count]), "best"),
  /** How late her presses reach the page in practice, in milliseconds. */
  lag: v.optional(v.number(), 0),
});

/** Version 1 had no choice of hands. A view that turns a dial which only frame-perfect hands have stays with those. */
function handsOf({ timing, objective, margin }: Dials): "human" | "perfect" {
  return timing === "cool" && objective === "score" && !margin ? "human" : "perfect";
}

const View = v.pipe(
  StoredView,
  v.transform((view) => ({ ...view, hands: view.hands ?? handsOf(view.dials) })),
);
export type View = v.InferOutput<typeof View>;
/** What this tab of the browser has open, once that is known. A new tab starts from the view that was changed last. */
export const view = signal<View | undefined>(undefined);
/** That view, kept for a reload. */
export const viewOfThisTab = new SessionItem("diva-view", 2, View);

export const views: Shelf<View> = new Shelf<View>({
  name: "diva/view",
  version: 2,
  schema: View,
  replaceable: true,
  // The player has measured these two. The rest is soon set again.
  backsUp: ({ scatter, lag }) => scatter !== undefined || lag !== 0,
  merge: (present, { scatter, lag }) => ({ ...present, scatter: present.scatter ?? scatter, lag: present.lag || lag }),
  onRestored: ([id = ""]) => {
    view.value = views.items?.get(id);
    viewOfThisTab.write(undefined);
  },
});

/** Where practice was left on a chart. Times are in seconds. */
const Place = v.object({
  time: v.number(),
  speed: v.pipe(v.number(), v.minValue(0.1), v.maxValue(1)),
  /** A time within the passage that loops. */
  loop: v.optional(v.number()),
});
export type Place = v.InferOutput<typeof Place>;
export const places = new Shelf<Place>({ name: "diva/practice", version: 1, schema: Place, replaceable: true });

const Tempo = v.object({
  bpm: v.pipe(v.number(), v.minValue(1), v.maxValue(1000)),
  first_beat: v.number(),
  /** Lines of the grid to a beat. */
  division: v.pipe(Count, v.minValue(1), v.maxValue(48)),
  snap: v.boolean(),
});
export type Tempo = v.InferOutput<typeof Tempo>;

/** A row of a chart, with its time in seconds. */
const Note = v.object({
  time: v.number(),
  press: Letters,
  hold: Letters,
  left: Count,
  right: Count,
  chain: v.nullable(v.picklist(["start", "piece"])),
});
export type Note = v.InferOutput<typeof Note>;

const Work = v.object({
  id: v.optional(v.string()),
  title: v.string(),
  difficulty: Difficulty,
  end: v.optional(v.number()),
  notes: v.array(Note),
  tempo: Tempo,
  /** Where in the video the song begins, in seconds. */
  video_start: v.number(),
  /** How late the player taps, in milliseconds. */
  lag: v.number(),
});
/** What is open in the editor. */
export type Work = v.InferOutput<typeof Work>;
export const drafts = new Shelf<Work>({
  name: "diva/drafts",
  version: 2,
  schema: Work,
  describe: (work) => `${t.tabs.editor}: ${work.title || t.untitled}`,
});
