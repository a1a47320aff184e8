import { Engine } from "../shell/engine.ts";
import type { Api, Progress } from "./worker.ts";

const spawn = (): Worker => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

/** Finds and judges the route that is on show. */
export const engine = new Engine<Api, Progress>(spawn);
/** Works out the stages and the curve, so that the route never waits behind them. */
export const sideEngine = new Engine<Api, Progress>(spawn);
/** Reads files and answers the player's own input, which must not wait behind a search either. */
export const quickEngine = new Engine<Api, Progress>(spawn);
