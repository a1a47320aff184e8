import { ChevronDown } from "lucide-preact";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Published } from "../pkg/engine.js";
import { t } from "../strings.ts";
import { isSample } from "../words.ts";
import { shortTitle, titleOf } from "./tables.ts";

interface Props {
  current: string;
  published: Published[];
  onOpenList(): void;
  onPick(game: string): void;
}

/** The game that is open. Under a sample game, the real ones are a tap away. */
export function GameChoice({ current, published, onOpenList, onPick }: Props): VNode {
  const title = titleOf(current, published);
  const chevron = useMemo(() => <ChevronDown size={15} />, []);
  return (
    <>
      <button type="button" class="game-choice" onClick={onOpenList}>
        <b title={title} translate={false}>
          {title.replace(/^(Monster Hunter:? |モンスターハンター[:：]? ?)/, "MH ")}
        </b>
        <span class="small">
          {t.changeGame} {chevron}
        </span>
      </button>
      {isSample(current) && (
        <nav class="categories real-games" aria-label={t.yourGame}>
          <span class="small muted">{t.yourGame}</span>
          {published.map(({ game }) => (
            <button key={game} type="button" onClick={() => onPick(game)}>
              {shortTitle(titleOf(game, published))}
            </button>
          ))}
        </nav>
      )}
    </>
  );
}
