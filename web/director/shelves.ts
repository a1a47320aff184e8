import * as v from "valibot";
import { Shelf } from "../shell/storage/shelf.ts";

export const POLICIES = ["fixed", "paper", "adaptive"] as const;
export const MOST_SEED = 2 ** 32 - 1;
/** Each shelf has this one item. */
export const CURRENT = "current";

export const configShelf = new Shelf({ name: "director/config", version: 1, schema: v.object({ toml: v.string() }) });

/** The person's campaign as what they did, and the raids and stock that it came to. */
export const campaignShelf = new Shelf({
  name: "director/campaign",
  version: 1,
  schema: v.object({
    config: v.string(),
    policy: v.picklist(POLICIES),
    seed: v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MOST_SEED)),
    deeds: v.array(v.unknown()),
    raids: v.number(),
    stock: v.number(),
  }),
});
