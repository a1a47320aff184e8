import { Engine } from "../shell/engine.ts";
import type { Api, Progress } from "./worker.ts";

export const engine = new Engine<Api, Progress>(
  () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
);
