import { transfer } from "comlink";
import { offer } from "../shell/worker.ts";
import init, { Game, type Progress, players, type Scene, type Stage } from "./pkg/engine.js";

/** Work is cut this fine so that a frame never waits long for its turn. */
const SLICE_MS = 8;
const TICKS_AT_ONCE = 4;

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

export interface Fixture {
  first: string;
  second: string;
  rules: string;
  seed: string;
}

export interface Frame extends Scene {
  /** The side whose thoughts are in `explanation`. */
  mind: number;
  vehicles: Float32Array;
  sight: Uint8Array;
}

let shown: Game | undefined;

/** The page asks only about a game that it has opened, so with none here, the worker before this one broke down. */
function game(): Game {
  if (!shown) throw new WebAssembly.RuntimeError("no game is open");
  return shown;
}

function show(next: Game): [Stage, Progress] {
  shown?.free();
  shown = next;
  return [next.stage(), next.progress()];
}

let isWorking = false;
/** A message to oneself lets the page's requests in between slices, without the 4 ms that a timer would add. */
const turns = new MessageChannel();
turns.port1.onmessage = (): void => {
  const until = performance.now() + SLICE_MS;
  while (isWorking && performance.now() < until) isWorking = game().work(TICKS_AT_ONCE);
  if (isWorking) turns.port2.postMessage(null);
};

const api = {
  players: (): string[] => players(),
  open: ({ name, bytes }: NamedBytes): [Stage, Progress] => show(Game.recorded(name, bytes)),
  start: ({ first, second, rules, seed }: Fixture): [Stage, Progress] => show(Game.live(first, second, rules, seed)),
  annotate: ({ name, bytes }: NamedBytes): void => game().annotate(name, bytes),
  progress: (): Progress => game().progress(),

  /** The replay, unless the game is still being played. */
  save(): Uint8Array<ArrayBuffer> | undefined {
    return game().save()?.slice();
  },

  isWorking: (): boolean => isWorking,

  /** Starts or stops working the game out. It stops by itself at the end. */
  setWorking(wanted: boolean): void {
    if (wanted && !isWorking) turns.port2.postMessage(null);
    isWorking = wanted;
  },

  frame(tick: number, eye: number | undefined, mind: number): Frame {
    const frame = { ...game().seek(tick, eye, mind), mind, vehicles: game().vehicles(eye), sight: game().sight(eye) };
    return transfer(frame, [frame.vehicles.buffer, frame.sight.buffer]);
  },
};

export type Api = typeof api;
offer(init, api);
