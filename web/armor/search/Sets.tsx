import type { RefObject, VNode } from "preact";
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
/** Before there are cards to observe, a phone's screen is taken to have room for this many. */
const CARDS_ON_PHONE = 2;
const NARROW = matchMedia("(max-width: 700px)");

interface Props {
  game: Game;
  sets: ArmorSet[];
  search: Search;
  query: Query;
  onLine(line: Line): void;
}

/**
 * How many cards it takes to reach the foot of the screen. An observer keeps the count, since measuring the cards while
 * an answer is being drawn would have the page laid out twice.
 */
function useCardsOnScreen(list: RefObject<HTMLElement | null>, cards: number): () => number {
  const below = useRef(new Set<Element>()).current;
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting, boundingClientRect } of entries) {
          !isIntersecting && boundingClientRect.top > 0 ? below.add(target) : below.delete(target);
        }
      },
      { rootMargin: `0px 0px ${SLACK_PIXELS}px` },
    );
    for (const card of list.current?.children ?? []) observer.observe(card);
    return () => observer.disconnect();
  }, [list, below, cards]);
  return () => {
    const first = [...(list.current?.children ?? [])].findIndex((card) => below.has(card));
    if (first >= 0) return Math.max(first, 1);
    return list.current?.hidden !== false && NARROW.matches ? CARDS_ON_PHONE : Infinity;
  };
}

/**
 * The sets of an answer. The cards on the screen are filled first, and the others once those have been painted. Filling
 * a card is far cheaper than making one, so spare cards are kept for the next answer.
 */
export function Sets({ game, sets, search, query, onLine }: Props): VNode {
  const list = useRef<HTMLDivElement>(null);
  const cards = useRef<{ set: ArmorSet; game: Game; card: VNode }[]>([]);
  const [painted, setPainted] = useState<ArmorSet[]>();
  useEffect(() => setPainted(sets), [sets]);
  const isPainted = painted === sets;
  const cardsOnScreen = useCardsOnScreen(list, painted?.length ?? 0);

  return useMemo(() => {
    const due = isPainted ? sets : sets.slice(0, cardsOnScreen());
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
      <div ref={list} class="outfits" hidden={sets.length === 0} aria-busy={due.length < sets.length}>
        {cards.current.map(({ card }, place) => (
          <div key={place} class="found" hidden={place >= sets.length}>
            {card}
          </div>
        ))}
      </div>
    );
  }, [game, sets, isPainted]);
}
