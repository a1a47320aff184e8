import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Game } from "../game.ts";
import type { Search } from "../link.ts";
import type { Line } from "../sets/lines.ts";
import { SaveButton } from "../sets/SaveButton.tsx";
import { SetCard } from "../sets/SetCard.tsx";
import type { ArmorSet, Query } from "../types.ts";
import { useScreenFirst } from "./useScreenFirst.ts";

const MOST_SPARE_CARDS = 10;

interface Props {
  game: Game;
  sets: ArmorSet[];
  search: Search;
  query: Query;
  onLine(line: Line): void;
}

/** The sets of an answer. Filling a card is far cheaper than making one, so spare cards are kept for the next answer. */
export function Sets({ game, sets, search, query, onLine }: Props): VNode {
  const cards = useRef<VNode[]>([]);
  const list = useRef<HTMLDivElement>(null);
  useScreenFirst(list, ".found:not([hidden]) > .outfit", sets);
  return useMemo(() => {
    const card = (set: ArmorSet): VNode => {
      const charm = set.charm === null ? undefined : query.charms[set.charm];
      return (
        <SetCard game={game} set={set} charm={charm} query={query} onLine={onLine}>
          <SaveButton game={game} search={search} set={set} charm={charm} />
        </SetCard>
      );
    };
    cards.current = [...sets.map(card), ...cards.current.slice(sets.length, MOST_SPARE_CARDS)];
    return (
      <div ref={list} class="outfits" hidden={sets.length === 0}>
        {cards.current.map((card, place) => (
          <div key={place} class="found" hidden={place >= sets.length}>
            {card}
          </div>
        ))}
      </div>
    );
  }, [game, sets, onLine]);
}
