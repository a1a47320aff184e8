import { Engine } from "../shell/engine.ts";
import type { Api, Progress } from "./worker.ts";

const spawn = (): Worker => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

/** Solves the route that is on show. */
export const engine = new Engine<Api, Progress>(spawn);
/** Draws the curve, which takes a search for each point, so that the route never waits behind it. */
export const curveEngine = new Engine<Api, Progress>(spawn);
/** Reads files, which must not wait behind a search either. */
export const fileEngine = new Engine<Api, Progress>(spawn);
