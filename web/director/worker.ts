import { offer, report } from "../shell/worker.ts";
import type {
  Aim,
  CheckedConfig,
  Comparison,
  Moment,
  Overview,
  Preset,
  Setup,
  Steering,
  SurvivalView,
} from "./pkg/engine.js";
import init, { evaluate, Heist, presetConfig, readConfig, Survivor } from "./pkg/engine.js";

/** A person's campaign and a persona's are kept side by side. */
export type Seat = "play" | "watch";

/** A step, with the overview if that may have changed. */
export interface Update {
  moment: Moment;
  overview?: Overview;
  /** A person's campaign, to be stored. */
  save?: string;
}

const heists = new Map<Seat, Heist>();
let survivor: Survivor | undefined;

function change(seat: Seat, act?: (heist: Heist) => void): Update & { overview: Overview } {
  const heist = heists.get(seat);
  if (!heist) throw new Error("no campaign is open");
  act?.(heist);
  return { moment: heist.moment(), overview: heist.overview(), save: seat === "play" ? heist.save() : undefined };
}

function seatWith(seat: Seat, heist: Heist): ReturnType<typeof change> {
  heists.get(seat)?.free();
  heists.set(seat, heist);
  return change(seat);
}

const api = {
  presetConfig: (preset: Preset): string => presetConfig(preset),
  readConfig: (name: string, bytes: Uint8Array): CheckedConfig => readConfig(name, bytes),
  evaluate: (config: string, campaigns: number, seed: number): Comparison => evaluate(config, campaigns, seed, report),

  start: (seat: Seat, config: string, setup: Setup) => seatWith(seat, new Heist(config, setup)),
  load: (save: string) => seatWith("play", Heist.load(save)),
  raid: (seat: Seat, location: string): Update => change(seat, (heist) => heist.raid(location)),
  buy: (seat: Seat, kind: string): Update => change(seat, (heist) => heist.buy(kind)),
  skip: (seat: Seat, raids: number): Update => change(seat, (heist) => heist.skip(raids)),
  aim: (seat: Seat, aim: Aim): Update => change(seat, (heist) => heist.aim(aim)),

  step(seat: Seat, steps: number, steering: Steering): Update {
    const update = change(seat, (heist) => heist.step(steps, steering));
    const { frame } = update.moment;
    return frame && frame.t > 0 && !frame.ending ? { ...update, overview: undefined } : update;
  },

  startSurvival(config: string, setup: Setup): SurvivalView {
    const started = new Survivor(config, setup);
    survivor?.free();
    survivor = started;
    return started.advance(0, 0);
  },
  survive: (attempts: number, steps: number): SurvivalView | undefined => survivor?.advance(attempts, steps),
};

export type Api = typeof api;
offer(init, api);
