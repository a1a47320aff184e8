import { Columns2, Copy, Search, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { link } from "../../shell/router.ts";
import { IconButton } from "../../shell/ui/buttons.tsx";
import type { Game } from "../game.ts";
import { type SavedSet, savedSets } from "../shelves.ts";
import { t } from "../strings.ts";
import { Comparison } from "./Comparison.tsx";
import { copy } from "./copy.ts";
import { plainText } from "./lines.ts";
import { deleteSet } from "./SaveButton.tsx";
import { SetCard } from "./SetCard.tsx";

export function SavedPage({ game }: { game: Game }): VNode {
  const [chosen, setChosen] = useState<string[]>([]);
  const sets = [...(savedSets.items ?? [])].filter(([, saved]) => saved.game === game.id).reverse();
  if (sets.length === 0) return <p class="blank">{t.noSaved}</p>;

  const [first, second] = chosen.flatMap((id) => savedSets.items?.get(id) ?? []);
  const toggle = (id: string): void =>
    setChosen(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id]);
  const open = ({ search }: SavedSet): void => {
    location.hash = link("armor", new URLSearchParams(search));
  };
  return (
    <>
      {first && !second && (
        <p class="borrowed small" role="status">
          {t.chooseSecond}
        </p>
      )}
      <div class="set-cards">
        {sets.map(([id, saved]) => (
          <div key={id} class="saved">
            <input
              aria-label={t.setName}
              value={saved.name}
              onInput={(event) => savedSets.put(id, { ...saved, name: event.currentTarget.value })}
            />
            <SetCard game={game} set={saved.set} charm={saved.charm} />
            <div class="row actions">
              <IconButton icon={Search} label={t.searchAgain} onClick={() => open(saved)} />
              <IconButton
                icon={Copy}
                label={t.copySet}
                onClick={() => copy(`${saved.name}\n${plainText(game, saved)}`, t.setCopied)}
              />
              <IconButton
                icon={Columns2}
                label={t.compare}
                disabled={sets.length < 2}
                aria-pressed={chosen.includes(id)}
                onClick={() => toggle(id)}
              />
              <IconButton icon={Trash2} label={t.deleteSet} onClick={() => deleteSet(id, saved)} />
            </div>
          </div>
        ))}
      </div>
      {first && second && <Comparison game={game} pair={[first, second]} onClose={() => setChosen([])} />}
    </>
  );
}
