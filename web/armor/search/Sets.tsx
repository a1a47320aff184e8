import { Bookmark } from "lucide-preact";
import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { IconButton } from "../../shell/ui/buttons.tsx";
import type { Game } from "../game.ts";
import { toParams } from "../link.ts";
import { OutfitCard } from "../OutfitCard.tsx";
import type { Gear, Outfit, Request } from "../pkg/engine.js";
import { deleteSet } from "../SavedPage.tsx";
import { savedSets } from "../shelves.ts";
import { t } from "../strings.ts";
import { useScreenFirst } from "./useScreenFirst.ts";

interface Props {
  game: Game;
  sets: Outfit[];
  request: Request;
  onGear(gear: Gear): void;
}

/** The sets of an answer. Filling a card is far cheaper than making one, so spare cards are kept for the next answer. */
export function Sets({ game, sets, request, onGear }: Props): VNode {
  const filled = useRef<{ outfit: Outfit; request: Request }[]>([]);
  const list = useRef<HTMLDivElement>(null);
  useScreenFirst(list, ".found:not([hidden]) > .outfit", sets);
  return useMemo(() => {
    filled.current = [
      ...sets.map((outfit) => ({ outfit, request })),
      ...filled.current.slice(sets.length, request.limit),
    ];
    return (
      <div ref={list} class="outfits" hidden={sets.length === 0}>
        {filled.current.map(({ outfit, request }, place) => (
          <div key={place} class="found" hidden={place >= sets.length}>
            <Found game={game} outfit={outfit} request={request} onGear={onGear} />
          </div>
        ))}
      </div>
    );
  }, [game, sets, request, onGear]);
}

function Found({ game, outfit, request, onGear }: Omit<Props, "sets"> & { outfit: Outfit }): VNode {
  return useMemo(
    () => (
      <OutfitCard game={game} outfit={outfit} query={request.query} onGear={onGear}>
        <SaveButton game={game} outfit={outfit} request={request} />
      </OutfitCard>
    ),
    [game, outfit, request, onGear],
  );
}

function SaveButton({ game, outfit, request }: { game: Game; outfit: Outfit; request: Request }): VNode {
  const identity = ({ gear, charm }: Outfit): string =>
    gear.flatMap(({ piece, decorations }) => [piece ?? "", ...decorations].map(game.gearName)).join() +
    (charm ? game.charmLabel(charm) : "");
  const kept = [...(savedSets.items ?? [])].find(
    ([, set]) =>
      set.game === game.tables.game &&
      set.outfit.defence === outfit.defence &&
      identity(set.outfit) === identity(outfit),
  );
  const save = (): void => {
    const { query, sort, fold } = request;
    const search = toParams({ game: game.tables.game, query, sort, fold }).toString();
    const name = query.skills.map(game.skillName).join(", ");
    savedSets.put(`${Date.now()}-${Math.random().toString(36).slice(2, 8)}`, {
      game: game.tables.game,
      name,
      search,
      outfit,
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
