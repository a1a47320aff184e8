import { charmsOf, offerUndo, reportImport, setCharms } from "../belongings.ts";
import type { Game } from "../game.ts";
import { union } from "../merge.ts";
import { t } from "../strings.ts";
import type { Charm, Read } from "../types.ts";

export function deleteCharms(game: Game, doomed: Charm[]): void {
  const before = charmsOf(game);
  const gone = new Set(doomed);
  const after = before.filter((charm) => !gone.has(charm));
  setCharms(game, after);
  // Undoing must not lose what was changed in the meantime.
  offerUndo(t.deleted(doomed.length), () =>
    setCharms(game, charmsOf(game) === after ? before : [...charmsOf(game), ...doomed]),
  );
}

/** Adds a file's charms, but not those that are in the list already, so that importing it again does no harm. */
export function importCharms(game: Game, [charms, warnings]: Read<Charm>): void {
  const before = charmsOf(game);
  const after = union(before, charms, game.charmKey);
  setCharms(game, after);
  reportImport(after.length - before.length, charms.length, warnings);
}

/** Mends a name on every charm that has it, and not the right one as well. */
export function renameTree(game: Game, from: string, to: string): void {
  const renamed = (charm: Charm): Charm => {
    if (!(from in charm.skills) || to in charm.skills) return charm;
    const skills = Object.entries(charm.skills).map(([tree, points]) => [tree === from ? to : tree, points]);
    return { ...charm, skills: Object.fromEntries(skills) };
  };
  setCharms(game, charmsOf(game).map(renamed));
}
