// What the player has in each game.
import { dismiss, type Notice, notify } from "../shell/notices.ts";
import { t as shell } from "../shell/strings.ts";
import { messageOf } from "../shell/wording.ts";
import type { Game } from "./game.ts";
import type { InputError } from "./pkg/engine.js";
import { charmLists, type Gear, gearLists } from "./shelves.ts";
import { t } from "./strings.ts";
import type { Charm } from "./types.ts";

const NO_CHARMS: Charm[] = [];
const NO_GEAR: Gear = { owned: [], pieces: [], decorations: null };
const MOST_WARNINGS_SHOWN = 3;

export const charmsOf = (game: Game): Charm[] => charmLists.items?.get(game.id) ?? NO_CHARMS;
export const gearOf = (game: Game): Gear => gearLists.items?.get(game.id) ?? NO_GEAR;

export function setCharms(game: Game, charms: Charm[]): void {
  charmLists.put(game.id, charms);
}

export function changeGear(game: Game, change: (gear: Gear) => Partial<Gear>): void {
  gearLists.put(game.id, { ...gearOf(game), ...change(gearOf(game)) });
}

export function offerUndo(text: string, run: () => void): void {
  notify({ text, actions: [{ label: shell.undo, run }] });
}

let lastReport: Notice | undefined;

/** On a phone, a report that stays would cover the next import's button. */
export function dismissReport(): void {
  if (lastReport) dismiss(lastReport);
}

/** Says what an import added, and stays if anything about it needs reading. */
export function reportImport(added: number, read: number, warnings: InputError[] = []): void {
  const hidden = warnings.length - MOST_WARNINGS_SHOWN;
  const lines = [t.imported(added, read - added), ...warnings.slice(0, MOST_WARNINGS_SHOWN).map(messageOf)];
  if (hidden > 0) lines.push(shell.andMore(hidden));
  dismissReport();
  lastReport = { text: lines.join("\n"), kind: warnings.length > 0 ? "stays" : undefined };
  notify(lastReport);
}
