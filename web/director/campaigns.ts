import { signal } from "@preact/signals";
import type { Job } from "../shell/engine.ts";
import { configFor } from "./config.ts";
import { engine } from "./engines.ts";
import type { Setup } from "./pkg/engine.js";
import { lastSaved, type Opening, Run } from "./run.ts";
import { CURRENT, campaignShelf, keepWatched, lastWatched } from "./shelves.ts";
import type { Api, Seat } from "./worker.ts";

export const FIRST_SETUP: Record<Seat, Setup> = {
  play: { policy: "adaptive", seed: 1 },
  watch: { policy: "adaptive", seed: 1, persona: "farmer" },
};

export const runs = { play: signal<Run | undefined>(undefined), watch: signal<Run | undefined>(undefined) };

async function seatWith(setup: Setup, job: Job<Api, Opening>): Promise<Run> {
  const seat = setup.persona ? "watch" : "play";
  runs[seat].peek()?.abandon();
  const opening = await engine.run(job).catch((error) => {
    // The campaign before is no longer saved, so it must not be played on.
    runs[seat].value = undefined;
    throw error;
  });
  const run = new Run(setup, opening);
  if (!run.overview.peek().map) await run.begin();
  runs[seat].value = run;
  return run;
}

async function start(setup: Setup): Promise<Run> {
  const config = await configFor("heist");
  return seatWith(setup, (api) => api.start(setup.persona ? "watch" : "play", config, setup));
}

export async function startCampaign(setup: Setup): Promise<void> {
  (await start(setup)).keep();
  await keepWatched("heist", setup);
}

/**
 * Opens the seat's campaign if none is open: the person's saved one, a persona's as it was last set up, or else a first
 * one. A save that a backup or another tab has put in place is opened anew, so that this page does not write over it.
 */
export async function takeSeat(seat: Seat): Promise<void> {
  const saved = seat === "play" ? (await campaignShelf.load()).get(CURRENT) : undefined;
  const watched = seat === "watch" ? await lastWatched("heist") : undefined;
  if (runs[seat].peek() && (!saved || saved.save === lastSaved.peek())) return;
  if (!saved) return void (await start(watched ?? FIRST_SETUP[seat]));
  const { save, ...setup } = saved;
  lastSaved.value = save;
  const run = await seatWith(setup, (api) => api.load(save));
  // A save of an earlier release is stored again in today's form.
  if (!("version" in JSON.parse(save))) run.keep();
}
