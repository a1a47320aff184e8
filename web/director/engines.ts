import { Engine } from "../shell/engine.ts";
import type { Api } from "./worker.ts";

const spawn = (): Worker => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

/** Holds the campaigns. Its jobs are short and are never cancelled. */
export const engine = new Engine<Api>(spawn);
/** Cancelling an evaluation ends its worker, so it has one of its own. */
export const evaluator = new Engine<Api, number>(spawn);
