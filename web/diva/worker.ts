import { offer, report } from "../shell/worker.ts";
import { inSeconds, inUnits, toSeconds, toUnits } from "./clock.ts";
import init, * as engine from "./pkg/engine.js";
import { readCharts } from "./read.ts";
import type { Note, Work } from "./shelves.ts";
import { passageInSeconds, type Request, studyInSeconds } from "./study.ts";

export interface Progress {
  pass?: number;
  fraction: number;
}

const watch = (pass: number, fraction: number): void => report({ pass, fraction } satisfies Progress);

/** The engine's usual settings for some hands, changed where a dial that those hands have is turned. */
function settingsOf({ difficulty, hands, scatter, dials }: Request): engine.Settings {
  const { min_life: life_floor, timing, objective, margin, ...shared } = dials;
  const own = hands === "human" ? { scatter } : { timing, objective, margin };
  const turned = Object.entries({ ...shared, ...own, life_floor }).filter(([, value]) => value !== undefined);
  return { ...engine.usualSettings(difficulty, hands === "human"), ...Object.fromEntries(turned) };
}

/** Lets the page call one of the engine's functions with a request in place of the chart and the settings. */
function asked<Rest extends unknown[], T>(
  call: (csv: string, settings: engine.Settings, ...rest: Rest) => T,
): (request: Request, ...rest: Rest) => T {
  return (request, ...rest) => call(request.csv, settingsOf(request), ...rest);
}

const api = {
  sample: engine.sample,
  readCharts,
  open: (csv: string) => {
    const { rows, end, difficulty } = engine.toDraft(csv);
    return { notes: rows.map(inSeconds) as Note[], end: end === null ? undefined : toSeconds(end), difficulty };
  },
  fromDraft: ({ title, difficulty, notes, end }: Work) =>
    engine.fromDraft({
      title: title.trim() || null,
      difficulty,
      rows: notes.map(inUnits),
      end: end === undefined ? null : toUnits(end),
    }),
  best: (request: Request) =>
    studyInSeconds(asked(request.hands === "human" ? engine.plan : engine.solve)(request, watch)),
  study: (request: Request, route: engine.Route) => studyInSeconds(asked(engine.study)(request, route)),
  review: (request: Request, own: engine.Route, other: engine.Route) =>
    asked(engine.review)(request, own, other).map((each) => ({
      ...passageInSeconds(each),
      own: each.own.map(inSeconds),
    })),
  attempt: (request: Request, route: engine.Route, { from, to, events }: engine.Recording) =>
    asked(engine.attempt)(request, route, { from: toUnits(from), to: toUnits(to), events: events.map(inUnits) }),
  tradeoff: (request: Request) => asked(engine.tradeoff)(request, watch),
  forecast: asked(engine.forecast),
  stages: asked(engine.stages),
  drawing: asked(engine.drawing),
  readSheet: asked(engine.readSheet),
  writeSheet: asked(engine.writeSheet),
  /** The lines of a route, and the remarks of the sheet that it was changed from. */
  writeLines: (request: Request, route: engine.Route, changed: string) =>
    asked(engine.writeLines)(request, route) + engine.sheetRemarks(changed),
  withoutNoteNumbers: engine.withoutNoteNumbers,
  decide: asked(engine.decide),
  scatterFromResult: engine.scatterFromResult,
  scatterFromTaps: engine.scatterFromTaps,
};

export type Api = typeof api;

offer(init, api);
