import * as v from "valibot";
import { Shelf } from "../shell/storage/shelf.ts";
import { PERSONAS } from "./games.ts";
import type { GameKind, Persona, Policy, Setup } from "./pkg/engine.js";
import { t } from "./strings.ts";

export const MOST_SEED = 2 ** 32 - 1;
export const Seed = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MOST_SEED));
/** The id of the one config, and of the person's one campaign. */
export const CURRENT = "current";

/** The config in use, and what is in the editor if that has a fault or is not yet checked. Version 1 has no `draft`. */
export const configShelf = new Shelf({
  name: "director/config",
  version: 2,
  schema: v.object({ toml: v.string(), draft: v.optional(v.string()) }),
  describe: () => t.yourConfig,
});

const setup = {
  policy: v.picklist(["fixed", "paper", "staircase", "adaptive"] satisfies Policy[]),
  seed: Seed,
};

/** Version 1 is the engine's oldest kind of save itself, and the engine converts it when it is opened. */
const campaignOfVersion1 = v.pipe(
  v.object({ ...setup, config: v.string(), deeds: v.array(v.unknown()) }),
  v.transform((script) => ({ policy: script.policy, seed: script.seed, save: JSON.stringify(script) })),
);

/** The person's campaign: how it was set up, and the engine's save. */
export const campaignShelf = new Shelf({
  name: "director/campaign",
  version: 2,
  schema: v.union([v.object({ ...setup, save: v.string() }), campaignOfVersion1]),
  describe: () => t.yourCampaign,
});

/** By game: how the campaign that a persona plays was last set up. */
const watchedShelf = new Shelf({
  name: "director/watched",
  version: 1,
  schema: v.object({ ...setup, persona: v.picklist<Persona[]>(Object.values(PERSONAS).flat()) }),
  replaceable: true,
});

export const lastWatched = async (game: GameKind): Promise<Setup | undefined> => (await watchedShelf.load()).get(game);

/** Remembers a campaign's setup, if a persona plays it. */
export async function keepWatched(game: GameKind, { persona, ...rest }: Setup): Promise<void> {
  if (persona) await watchedShelf.put(game, { ...rest, persona });
}
