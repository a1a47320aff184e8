import { Bookmark } from "lucide-preact";
import type { VNode } from "preact";
import { IconButton } from "../../shell/ui/buttons.tsx";
import { offerUndo } from "../belongings.ts";
import type { Game } from "../game.ts";
import { type Search, toParams } from "../link.ts";
import { type SavedSet, savedSets } from "../shelves.ts";
import { t } from "../strings.ts";
import { linesOf, type Shown } from "./lines.ts";

export function deleteSet(id: string, set: SavedSet): void {
  savedSets.remove(id);
  offerUndo(t.setDeleted, () => savedSets.put(id, set));
}

/** Saves a set with the search that found it, or deletes it again. */
export function SaveButton({ game, search, set, charm }: Shown & { game: Game; search: Search }): VNode {
  const identity = (shown: Shown): string =>
    linesOf(game, shown)
      .map(({ name, content }) => name + content)
      .join();
  const kept = [...(savedSets.items ?? [])].find(
    ([, saved]) =>
      saved.game === game.id && saved.set.defence === set.defence && identity(saved) === identity({ set, charm }),
  );
  const save = (): void => {
    const { skills } = search.query;
    savedSets.put(`${Date.now()}-${Math.random().toString(36).slice(2, 8)}`, {
      game: game.id,
      name: (skills.length > 0 ? skills : set.skills.map(({ skill }) => skill)).map(game.skillName).join(", "),
      search: toParams(search, game.blank).toString(),
      set,
      charm: charm ?? null,
    });
  };
  return (
    <IconButton
      icon={Bookmark}
      label={t.save}
      aria-pressed={kept !== undefined}
      onClick={() => (kept ? deleteSet(...kept) : save())}
    />
  );
}
