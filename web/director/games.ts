import type { GameKind, Persona, Policy } from "./pkg/engine.js";
import { t } from "./strings.ts";

const SKILLS = ["novice", "average", "expert"] as const;
export const PERSONAS: Record<GameKind, Persona[]> = {
  heist: [...SKILLS, "learner", "farmer", "hoarder", "sandbagger"],
  survival: [...SKILLS, "wasteful", "exploiter"],
};
const POLICIES: Record<GameKind, Policy[]> = {
  heist: ["fixed", "paper", "staircase", "adaptive"],
  survival: ["fixed", "staircase", "adaptive"],
};

/** The names of some keys, as the choices of a field. */
export const named = <Key extends string>(keys: Key[], names: Record<Key, string>): Record<Key, string> =>
  Object.fromEntries(keys.map((key) => [key, names[key]])) as Record<Key, string>;

export const personasOf = (game: GameKind): Record<Persona, string> => named(PERSONAS[game], t.personas);
export const policiesOf = (game: GameKind): Record<Policy, string> => named(POLICIES[game], t.policies);
