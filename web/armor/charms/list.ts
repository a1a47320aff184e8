import { notify } from "../../shell/notices.ts";
import { t as shell } from "../../shell/strings.ts";
import type { Game } from "../game.ts";
import type { Charm, Imported } from "../pkg/engine.js";
import { charmLists } from "../shelves.ts";
import { t } from "../strings.ts";

const NONE: Charm[] = [];
const MOST_WARNINGS_SHOWN = 3;

export const charmsOf = (game: Game): Charm[] => charmLists.items?.get(game.tables.game) ?? NONE;

export function setCharms(game: Game, charms: Charm[]): void {
  charmLists.put(game.tables.game, charms);
}

export function deleteCharms(game: Game, doomed: Charm[]): void {
  const [before, gone] = [charmsOf(game), new Set(doomed)];
  const after = before.filter((charm) => !gone.has(charm));
  setCharms(game, after);
  // Undoing must not lose what was changed in the meantime.
  const restore = (): void => setCharms(game, charmsOf(game) === after ? before : [...charmsOf(game), ...doomed]);
  notify({ text: t.deleted(doomed.length), actions: [{ label: shell.undo, run: restore }] });
}

/** Adds a file's charms, but not those that are in the list already, so that importing it again does no harm. */
export function importCharms(game: Game, { charms, warnings }: Imported): void {
  const identity = (charm: Charm): string => `${charm.slots} ${game.charmLabel(charm)}`;
  const known = new Set(charmsOf(game).map(identity));
  const added = charms.filter((charm) => !known.has(identity(charm)));
  setCharms(game, [...charmsOf(game), ...added]);
  const hidden = warnings.length - MOST_WARNINGS_SHOWN;
  const lines = [t.imported(added.length, charms.length - added.length), ...warnings.slice(0, MOST_WARNINGS_SHOWN)];
  notify({ text: lines.join("\n") + (hidden > 0 ? `\n… +${hidden}` : "") });
}

/** Mends a name on every charm that has it. */
export function renameTree(game: Game, from: string, to: string): void {
  const renamed = (charm: Charm): Charm => ({
    ...charm,
    skills: charm.skills.map(([tree, points]) => [tree === from ? to : tree, points]),
  });
  setCharms(game, charmsOf(game).map(renamed));
}
