import { Engine, type Job } from "../shell/engine.ts";
import type { Tables } from "./games/tables.ts";
import type { Options } from "./pkg/engine.js";
import type { Found, Query } from "./types.ts";
import type { Api } from "./worker.ts";

const spawn = (): Worker => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

/** Answers searches. Its progress is a fraction. */
export const engine = new Engine<Api, number>(spawn);
/** Does the work that takes many searches, so that a search never waits behind it. */
export const adviser = new Engine<Api, number>(spawn);

/** The key of the tables that each worker has. Asking the worker would make a search wait for the page to be drawn. */
const loaded = new WeakMap<object, string>();

/** A job that first loads the game, if its worker is new or has another. */
export function inGame<T>(tables: Tables, job: Job<Api, T>): Job<Api, T> {
  return async (api) => {
    if (loaded.get(api) !== tables.key) await api.load(await tables.content());
    loaded.set(api, tables.key);
    return job(api);
  };
}

export const searching = (tables: Tables, query: Query, options: Options): Job<Api, Found> =>
  inGame(tables, async (api) => JSON.parse(await api.search(query, options)));

/** Runs one job on a game. */
export const askEngine = <T>(tables: Tables, job: Job<Api, T>): Promise<T> => engine.run(inGame(tables, job));
