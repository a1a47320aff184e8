import { offer, report } from "../shell/worker.ts";
import init, { drawing, figures, fromDraft, type Settings, sample, solve, toDraft, tradeoff } from "./pkg/engine.js";
import { readCharts } from "./read.ts";

export interface Progress {
  pass?: number;
  fraction: number;
}

const watch = (pass: number, fraction: number): void => report({ pass, fraction } satisfies Progress);

const api = {
  sample,
  readCharts,
  toDraft,
  fromDraft,
  drawing,
  solve: (csv: string, settings: Settings) => solve(csv, settings, watch),
  figures: (csv: string, settings: Settings) => figures(csv, settings, watch),
  tradeoff: (csv: string, settings: Settings) => tradeoff(csv, settings, watch),
};

export type Api = typeof api;

offer(init, api);
