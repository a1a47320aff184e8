import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { replaceRoute } from "../../shell/router.ts";
import { charmsOf } from "../charms/list.ts";
import type { Game } from "../game.ts";
import { type Search, toParams } from "../link.ts";
import type { Query, Request } from "../pkg/engine.js";
import { Filters } from "./Filters.tsx";
import { Results } from "./Results.tsx";
import { SkillPicker } from "./SkillPicker.tsx";

const FIRST_SETS = 10;

/** A search, and the ways to change it. */
export interface Asking {
  game: Game;
  search: Search;
  change(part: Partial<Search>): void;
  ask(part: Partial<Query>): void;
}

export function SearchPage({ game, search, onMend }: { game: Game; search: Search; onMend(): void }): VNode {
  const change = (part: Partial<Search>): void => replaceRoute("armor", toParams({ ...search, ...part }));
  const asking: Asking = { game, search, change, ask: (part) => change({ query: { ...search.query, ...part } }) };
  const charms = search.charms ?? charmsOf(game);
  const request = useMemo(
    (): Request => ({
      query: search.query,
      charms,
      limit: FIRST_SETS,
      sort: search.sort,
      fold: search.fold,
      language: game.language,
    }),
    [search, charms, game],
  );
  // The marks on the skills wait for the sets, which matter more.
  const answered = useSignal<Request | undefined>(undefined);

  return (
    <div class="search">
      <div class="card stack asking">
        <SkillPicker {...asking} request={request} answered={answered} />
        <Filters {...asking} />
      </div>
      <Results {...asking} request={request} answered={answered} onMend={onMend} />
    </div>
  );
}
