import "./armor.css";
import { ChevronDown } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Job } from "../shell/engine.ts";
import { messageOf } from "../shell/notices.ts";
import { language } from "../shell/preferences.ts";
import { link, replaceRoute, route } from "../shell/router.ts";
import { t as shell } from "../shell/strings.ts";
import { Button } from "../shell/ui/buttons.tsx";
import { ErrorNote, JobStatus } from "../shell/ui/status.tsx";
import { Tabs } from "../shell/ui/Tabs.tsx";
import { useJob } from "../shell/useJob.ts";
import { CharmPage } from "./charms/CharmPage.tsx";
import { engine, inGame } from "./engine.ts";
import { Game } from "./game.ts";
import { GameList } from "./games/GameList.tsx";
import { SAMPLE, tablesOf, titleOf } from "./games/tables.ts";
import { blankSearch, fromParams, type Search, toParams } from "./link.ts";
import type { Published } from "./pkg/engine.js";
import { SavedPage } from "./SavedPage.tsx";
import { SearchPage } from "./search/SearchPage.tsx";
import { charmLists, keptTables, lastSearches, savedSets } from "./shelves.ts";
import { t } from "./strings.ts";
import type { Api } from "./worker.ts";

const EXAMPLE = "game=sample&skill=Might (L)&skill=Keen Edge&skill=Sure Step %2B1&weapon_slots=2";
/** A search is remembered once it has stood this long. */
const REMEMBER_AFTER_MS = 500;

const listPublished: Job<Api, Published[]> = (api) => api.published(undefined);

/** The query of the search to open when the address has none: a game's last, or the last of all. */
function remembered(game?: string): string {
  const searches = [...(lastSearches.items ?? [])].filter(([id]) => game === undefined || id === game);
  const [, last] = searches.sort(([, a], [, b]) => b.at - a.at)[0] ?? [];
  return last?.search ?? (game === undefined || game === SAMPLE ? EXAMPLE : toParams(blankSearch(game)).toString());
}

export default function ArmorSearch(): VNode {
  const published = useJob(engine, listPublished);
  const shelvesLoaded = [keptTables, charmLists, savedSets].map((shelf) => shelf.items).every(Boolean);
  const { params } = route.value;
  // Safari 16 has no `size`.
  const given = params.keys().next().done ? undefined : params;
  // Read only when it is needed, or each remembered search would draw the page again.
  const address = given ?? (lastSearches.items && remembered());
  const search = useMemo((): Search | Error | undefined => {
    try {
      return address ? fromParams(typeof address === "string" ? new URLSearchParams(address) : address) : undefined;
    } catch (error) {
      return new Error(messageOf(error));
    }
  }, [address]);

  useLayoutEffect(() => {
    if (!search || search instanceof Error || route.peek().page !== "armor") return;
    if (!given) return replaceRoute("armor", toParams(search));
    const remember = (): unknown => lastSearches.put(search.game, { at: Date.now(), search: given.toString() });
    const timer = tablesOf(search.game) && setTimeout(remember, REMEMBER_AFTER_MS);
    return () => clearTimeout(timer);
  }, [search, given]);

  if (search instanceof Error) {
    return (
      <div class="stack blank">
        <ErrorNote>{search.message}</ErrorNote>
        <a href={link("armor", { game: SAMPLE })}>{t.newSearch}</a>
      </div>
    );
  }
  if (published.error || published.cancelled) return <JobStatus job={published} />;
  if (!search || !published.value || !shelvesLoaded) return <p class="blank">{shell.loading}</p>;
  return <Armory search={search} published={published.value} />;
}

function Armory({ search, published }: { search: Search; published: Published[] }): VNode {
  const [tab, setTab] = useState<keyof typeof t.tabs>("search");
  const [listOpen, setListOpen] = useState(false);
  const found = tablesOf(search.game);
  const tables = useMemo(() => found, [found?.key]);
  const catalogue = useJob(
    engine,
    useMemo(() => tables && inGame(tables, (api) => api.catalogue()), [tables]),
  );
  const names = language.value;
  const game = useMemo(
    () => tables && catalogue.value && new Game(tables, catalogue.value, names),
    [tables, catalogue.value, names],
  );

  const title = titleOf(search.game, published);
  const choose = async (chosen: string): Promise<void> => {
    await lastSearches.load();
    // A link that was waiting for these tables goes ahead.
    if (chosen !== search.game) location.hash = link("armor", new URLSearchParams(remembered(chosen)));
    setListOpen(false);
  };
  const charms = charmLists.items?.get(search.game)?.length;

  return (
    <div class="armor stack">
      <button type="button" class="game-choice" onClick={() => setListOpen(true)}>
        <b title={title}>{title.replace(/^Monster Hunter /, "MH ")}</b>
        <span class="small">
          {t.changeGame} <ChevronDown size={15} />
        </span>
      </button>
      {!tables && (
        <div class="card stack blank">
          <p>{t.missingGame(title)}</p>
          <Button class="primary" onClick={() => setListOpen(true)}>
            {t.getTables}
          </Button>
        </div>
      )}
      <JobStatus job={catalogue} label={t.readingTables} />
      {game && (
        <Tabs
          label={t.views}
          tabs={{ ...t.tabs, charms: `${t.tabs.charms}${charms ? ` (${charms})` : ""}` }}
          value={tab}
          onChange={setTab}
        >
          {tab === "search" && (
            <SearchPage key={search.game} game={game} search={search} onMend={() => setTab("charms")} />
          )}
          {tab === "charms" && <CharmPage key={search.game} game={game} dropsAllowed={!listOpen} />}
          {tab === "saved" && <SavedPage game={game} onOpen={() => setTab("search")} />}
        </Tabs>
      )}
      {listOpen && (
        <GameList current={search.game} published={published} onChoose={choose} onClose={() => setListOpen(false)} />
      )}
    </div>
  );
}
