import { useState } from "preact/hooks";
import * as v from "valibot";
import { SessionItem } from "../shell/storage/session.ts";
import type { GameKind } from "./pkg/engine.js";
import { Seed } from "./shelves.ts";

export const MOST_CAMPAIGNS = 200;

const Form = v.object({
  campaigns: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MOST_CAMPAIGNS))),
  seed: v.optional(Seed),
  /** A game stays chosen only under the config of that moment. Another config brings its own game. */
  chosen: v.optional(
    v.object({ game: v.picklist(["heist", "survival"] satisfies GameKind[]), toml: v.optional(v.string()) }),
  ),
});
type Form = v.InferOutput<typeof Form>;

const kept = new SessionItem("director-compare", 1, Form);

/** The settings on the Compare tab, and a way to change some of them. A reload keeps them. */
export function useCompareForm(): [Form, (change: Form) => void] {
  const [form, setForm] = useState<Form>(() => kept.read() ?? { campaigns: 4, seed: 0 });
  const change = (part: Form): void =>
    setForm((before) => {
      const next = { ...before, ...part };
      kept.write(next);
      return next;
    });
  return [form, change];
}
