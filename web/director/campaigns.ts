import { signal } from "@preact/signals";
import { notify } from "../shell/notices.ts";
import { engine } from "./engines.ts";
import { lastSaved, Run, type Setup } from "./run.ts";
import { CURRENT, campaignShelf, configShelf } from "./shelves.ts";
import { t } from "./strings.ts";
import type { Seat } from "./worker.ts";

export const FIRST_SETUP: Record<Seat, Setup> = {
  play: { policy: "adaptive", seed: 1 },
  watch: { policy: "adaptive", seed: 1, persona: "farmer" },
};

export const runs = { play: signal<Run | undefined>(undefined), watch: signal<Run | undefined>(undefined) };

/** The config that new campaigns and evaluations take. */
export async function currentConfig(): Promise<string> {
  return (await configShelf.load()).get(CURRENT)?.toml ?? engine.run((api) => api.defaultConfig());
}

async function open(setup: Setup, config: string, deeds: unknown[]): Promise<Run> {
  const { policy, seed, persona } = setup;
  const seat = persona ? "watch" : "play";
  runs[seat].peek()?.abandon();
  const run = new Run(setup, await engine.run((api) => api.open(seat, { config, policy, seed, deeds }, persona)));
  if (!run.overview.peek().map) await run.begin();
  runs[seat].value = run;
  return run;
}

export async function startCampaign(setup: Setup): Promise<void> {
  await (await open(setup, await currentConfig(), [])).keep();
}

/**
 * Opens the seat's campaign if none is open: the person's saved one, or else a first one. A save that a backup or
 * another tab has put in place is opened anew, so that this page does not write over it.
 */
export async function takeSeat(seat: Seat): Promise<void> {
  const saved = seat === "play" ? (await campaignShelf.load()).get(CURRENT) : undefined;
  const run = runs[seat].peek();
  const text = saved && JSON.stringify(saved);
  if (run && (!text || text === lastSaved.peek())) return;
  if (!saved) return void (await open(FIRST_SETUP[seat], await currentConfig(), []));
  lastSaved.value = text;
  const { policy, seed, config, deeds } = saved;
  const { raids, stock } = (await open({ policy, seed }, config, deeds)).overview.peek();
  if (raids.length !== saved.raids || stock !== saved.stock) notify({ kind: "stays", text: t.replayedOtherwise });
}
