import { Search, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { notify } from "../shell/notices.ts";
import { link } from "../shell/router.ts";
import { t as shell } from "../shell/strings.ts";
import { IconButton } from "../shell/ui/buttons.tsx";
import type { Game } from "./game.ts";
import { OutfitCard } from "./OutfitCard.tsx";
import { type SavedSet, savedSets } from "./shelves.ts";
import { t } from "./strings.ts";

export function deleteSet(id: string, set: SavedSet): void {
  savedSets.remove(id);
  notify({ text: t.setDeleted, actions: [{ label: shell.undo, run: () => savedSets.put(id, set) }] });
}

export function SavedPage({ game, onOpen }: { game: Game; onOpen(): void }): VNode {
  const sets = [...(savedSets.items ?? [])].filter(([, set]) => set.game === game.tables.game).reverse();
  if (sets.length === 0) return <p class="blank">{t.noSaved}</p>;
  const open = ({ search }: SavedSet): void => {
    location.hash = link("armor", new URLSearchParams(search));
    onOpen();
  };
  return (
    <div class="outfits">
      {sets.map(([id, set]) => (
        <div key={id} class="saved">
          <input
            aria-label={t.setName}
            value={set.name}
            onInput={(event) => savedSets.put(id, { ...set, name: event.currentTarget.value })}
          />
          <OutfitCard game={game} outfit={set.outfit}>
            <IconButton icon={Search} label={t.searchAgain} onClick={() => open(set)} />
            <IconButton icon={Trash2} label={t.deleteSet} onClick={() => deleteSet(id, set)} />
          </OutfitCard>
        </div>
      ))}
    </div>
  );
}
