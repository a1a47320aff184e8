import "./armor.css";
import "./charms/charms.css";
import "./sets/sets.css";
import "./messages.ts";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Job } from "../shell/engine.ts";
import { language } from "../shell/preferences.ts";
import { link, replaceRoute, route } from "../shell/router.ts";
import { t as shell } from "../shell/strings.ts";
import { Button } from "../shell/ui/buttons.tsx";
import { JobStatus } from "../shell/ui/status.tsx";
import { useJob } from "../shell/useJob.ts";
import { engine, inGame } from "./engine.ts";
import { GamePage } from "./GamePage.tsx";
import { Game } from "./game.ts";
import { GameChoice } from "./games/GameChoice.tsx";
import { GameList } from "./games/GameList.tsx";
import { tablesOf, titleOf } from "./games/tables.ts";
import type { Published } from "./pkg/engine.js";
import { lastSearch, remember } from "./remembered.ts";
import { charmLists, gearLists, keptTables, lastSearches, namedSets, savedSets } from "./shelves.ts";
import { t } from "./strings.ts";
import { SAMPLE } from "./words.ts";
import type { Api } from "./worker.ts";

const listPublished: Job<Api, Published[]> = (api) => api.published(undefined);

/** Where the address should lead instead: with no search to her last, and for `mhxx` to Japan's release of `mhgu`. */
function redirected(params: URLSearchParams, published: Published[]): URLSearchParams | undefined {
  if ([...params.keys()].every((name) => name === "tab")) return lastSearch();
  const source = published.find(
    ({ game, japanese_game }) => game !== japanese_game && japanese_game === params.get("game"),
  );
  return (
    source &&
    new URLSearchParams([
      ["game", source.game],
      ...[...params].filter(([name]) => name !== "game"),
      ["region", "japan"],
    ])
  );
}

export default function ArmorSearch(): VNode {
  const published = useJob(engine, listPublished);
  const isLoaded = [keptTables, charmLists, gearLists, savedSets, namedSets, lastSearches]
    .map((shelf) => shelf.items)
    .every(Boolean);
  const { page, params } = route.value;
  const target = published.value && isLoaded ? redirected(params, published.value) : undefined;
  useLayoutEffect(() => {
    if (target && page === "armor") replaceRoute("armor", target);
  });

  if (published.error || published.cancelled) return <JobStatus job={published} />;
  if (!published.value || !isLoaded) return <p class="blank">{shell.loading}</p>;
  return <Armory params={target ?? params} published={published.value} />;
}

function Armory({ params, published }: { params: URLSearchParams; published: Published[] }): VNode {
  const id = params.get("game") ?? SAMPLE;
  /** While the list of games is open, the one that it offers first. */
  const [wanted, setWanted] = useState<string>();
  const found = tablesOf(id);
  const tables = useMemo(() => found, [found?.key]);
  const catalogue = useJob(
    engine,
    useMemo(() => tables && inGame(tables, async (api) => api.catalogue()), [tables]),
  );
  const names = language.value;
  const game = useMemo(
    () => tables && catalogue.value && new Game(tables, catalogue.value, names),
    [tables, catalogue.value, names],
  );

  const choose = (chosen: string): void => {
    setWanted(undefined);
    const search = lastSearch(chosen);
    // A Japanese title stands for the Japanese release.
    const hasRegions = published.some(({ game, japanese_game }) => game === chosen && game !== japanese_game);
    if (hasRegions && names === "ja" && !lastSearches.items?.has(chosen) && chosen !== id)
      search.set("region", "japan");
    remember(chosen, search);
    // A link that was waiting for these tables goes ahead.
    if (chosen !== id) location.hash = link("armor", search);
  };

  return (
    <div class="armor stack">
      <GameChoice
        current={id}
        published={published}
        onOpenList={() => setWanted(id)}
        onPick={(picked) => (tablesOf(picked) ? choose : setWanted)(picked)}
      />
      {!tables && (
        <div class="card stack blank">
          <p>{t.missingGame(titleOf(id, published))}</p>
          <Button class="primary" onClick={() => setWanted(id)}>
            {t.getTables}
          </Button>
        </div>
      )}
      <JobStatus job={catalogue} label={t.readingTables} />
      {game && <GamePage key={id} game={game} params={params} dropsAllowed={wanted === undefined} />}
      {wanted !== undefined && (
        <GameList
          current={id}
          wanted={wanted}
          published={published}
          onChoose={choose}
          onClose={() => setWanted(undefined)}
        />
      )}
    </div>
  );
}
