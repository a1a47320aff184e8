import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { messageOf } from "../shell/notices.ts";
import { link, openTab } from "../shell/router.ts";
import { ErrorNote } from "../shell/ui/status.tsx";
import { Tabs } from "../shell/ui/Tabs.tsx";
import { charmsOf } from "./belongings.ts";
import { CharmPage } from "./charms/CharmPage.tsx";
import type { Game } from "./game.ts";
import { GearPage } from "./gear/GearPage.tsx";
import { fromParams } from "./link.ts";
import { type Asking, askingOf } from "./search/asking.ts";
import { SearchPage } from "./search/SearchPage.tsx";
import { CheckPage } from "./sets/CheckPage.tsx";
import { SavedPage } from "./sets/SavedPage.tsx";
import { t } from "./strings.ts";
import { without } from "./words.ts";

const TABS = ["search", "charms", "gear", "check", "saved"] as const;

/** The tabs of a loaded game. */
export function GamePage({
  game,
  params,
  dropsAllowed,
}: {
  game: Game;
  params: URLSearchParams;
  dropsAllowed: boolean;
}): VNode {
  const [tab, showTab] = openTab(TABS, "search");
  const asking = useMemo((): Asking | string => {
    try {
      return askingOf(game, fromParams(params, game.id, game.blank));
    } catch (error) {
      return messageOf(error);
    }
  }, [game, params]);
  if (typeof asking === "string") {
    return (
      <div class="stack blank">
        <ErrorNote>{asking}</ErrorNote>
        <a href={link("armor", { game: game.id })}>{t.newSearch}</a>
      </div>
    );
  }

  const charms = charmsOf(game).length;
  const tabs = { ...t.tabs, charms: `${t.tabs.charms}${charms ? ` (${charms})` : ""}` };
  return (
    <Tabs
      label={t.views}
      tabs={game.hasCharms || charms ? tabs : without(tabs, "charms")}
      value={tab}
      onChange={showTab}
    >
      {tab === "search" && <SearchPage {...asking} onMend={() => showTab("charms")} />}
      {tab === "charms" && <CharmPage game={game} dropsAllowed={dropsAllowed} />}
      {tab === "gear" && <GearPage {...asking} />}
      {tab === "check" && <CheckPage {...asking} />}
      {tab === "saved" && <SavedPage game={game} />}
    </Tabs>
  );
}
