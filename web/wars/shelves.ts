import * as v from "valibot";
import { Shelf } from "../shell/storage/shelf.ts";

const file = v.object({ name: v.string(), bytes: v.custom<Uint8Array>((bytes) => bytes instanceof Uint8Array) });
const recording = v.object({ replay: file, drawings: v.optional(file) });

export type Recording = v.InferOutput<typeof recording>;

/** The last few replays that were opened from files, by the time of opening, so that a reload shows the same game. */
export const opened = new Shelf({ name: "wars/opened", version: 1, schema: recording, replaceable: true });
