import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Game } from "../game.ts";
import type { Search } from "../link.ts";
import type { Line } from "../sets/lines.ts";
import { SaveButton } from "../sets/SaveButton.tsx";
import { SetCard } from "../sets/SetCard.tsx";
import type { ArmorSet, Query } from "../types.ts";

const MOST_SPARE_CARDS = 10;
/** What is above the cards may shrink, so those just below the screen count as on it. */
const SLACK_PIXELS = 120;

interface Props {
  game: Game;
  sets: ArmorSet[];
  search: Search;
  query: Query;
  onScreen: number;
  onLine(line: Line): void;
}

/** How many cards it takes to reach the foot of the screen. */
export function cardsOnScreen(results: HTMLElement | null): number {
  const cards = [...(results?.querySelectorAll(".found:not([hidden])") ?? [])];
  const below = cards.findIndex((card) => card.getBoundingClientRect().top > innerHeight + SLACK_PIXELS);
  if (below >= 0) return Math.max(below, 1);
  return scrollY === 0 && matchMedia("(max-width: 700px)").matches ? 2 : Infinity;
}

/**
 * The sets of an answer. The cards on the screen are filled first, and the others once those have been painted. Filling
 * a card is far cheaper than making one, so spare cards are kept for the next answer.
 */
export function Sets({ game, sets, search, query, onScreen, onLine }: Props): VNode {
  const cards = useRef<{ set: ArmorSet; game: Game; card: VNode }[]>([]);
  const [painted, setPainted] = useState<ArmorSet[]>();
  useEffect(() => setPainted(sets), [sets]);
  const isPainted = painted === sets;

  return useMemo(() => {
    const due = isPainted ? sets : sets.slice(0, onScreen);
    for (const [place, set] of due.entries()) {
      if (cards.current[place]?.set === set && cards.current[place].game === game) continue;
      const charm = set.charm === null ? undefined : query.charms[set.charm];
      const card = (
        <SetCard game={game} set={set} charm={charm} query={query} onLine={onLine}>
          <SaveButton game={game} search={search} set={set} charm={charm} />
        </SetCard>
      );
      cards.current[place] = { set, game, card };
    }
    cards.current.splice(Math.max(sets.length, MOST_SPARE_CARDS));
    return (
      <div class="set-cards" hidden={sets.length === 0} aria-busy={due.length < sets.length}>
        {cards.current.map(({ card }, place) => (
          <div key={place} class="found" hidden={place >= sets.length}>
            {card}
          </div>
        ))}
      </div>
    );
  }, [game, sets, isPainted]);
}
