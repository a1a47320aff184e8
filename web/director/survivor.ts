import { signal } from "@preact/signals";
import { notifyError } from "../shell/notices.ts";
import { configFor } from "./config.ts";
import { engine } from "./engines.ts";
import type { Setup, SurvivalView } from "./pkg/engine.js";
import { keepWatched, lastWatched } from "./shelves.ts";

/** A step of the simulator in real time. */
const STEP_MS = 250;
/** The shortest time between two pictures. */
const FRAME_MS = 40;
/** More attempts than any campaign has. */
export const ALL_ATTEMPTS = 1000;

export const setup = signal<Setup>({ policy: "adaptive", seed: 1, persona: "wasteful" });
export const view = signal<SurvivalView | undefined>(undefined);
export const playing = signal(false);
export const speed = signal(4);

let timer: ReturnType<typeof setTimeout> | undefined;

async function open(chosen: Setup): Promise<void> {
  pause();
  const config = await configFor("survival");
  view.value = await engine.run((api) => api.startSurvival(config, chosen));
  setup.value = chosen;
}

export async function start(chosen: Setup): Promise<void> {
  await open(chosen);
  await keepWatched("survival", chosen);
}

/** Opens the campaign as it was last set up. */
export async function reopen(): Promise<void> {
  await open((await lastWatched("survival")) ?? setup.peek());
}

export async function advance(attempts: number, steps: number): Promise<void> {
  view.value = await engine.run((api) => api.survive(attempts, steps));
  if (view.peek()?.frame.over) pause();
}

export function pause(): void {
  clearTimeout(timer);
  playing.value = false;
}

export function toggle(): void {
  if (playing.peek() || view.peek()?.frame.over !== false) {
    pause();
    return;
  }
  playing.value = true;
  const next = (): void => {
    const stepMs = STEP_MS / speed.peek();
    const steps = Math.ceil(FRAME_MS / stepMs);
    timer = setTimeout(next, steps * stepMs);
    advance(0, steps).catch(notifyError);
  };
  next();
}
