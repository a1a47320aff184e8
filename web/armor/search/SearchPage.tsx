import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { replaceRoute } from "../../shell/router.ts";
import { useLasting } from "../../shell/ui/useLasting.ts";
import { useJob } from "../../shell/useJob.ts";
import { charmsOf } from "../charms/list.ts";
import { engine, inGame } from "../engine.ts";
import type { Game } from "../game.ts";
import { type Search, toParams } from "../link.ts";
import type { Query, Request } from "../pkg/engine.js";
import { t } from "../strings.ts";
import { Filters } from "./Filters.tsx";
import { Results } from "./Results.tsx";
import { SkillPicker } from "./SkillPicker.tsx";

const FIRST_SETS = 10;
const MORE_SETS = 20;
/** A change waits this long for its answer, so that the page is laid out once for both. Most answers are far quicker. */
const PATIENCE_MS = 80;

/** The search that is on show, and the ways to change the latest one, which may be newer. */
export interface Asking {
  game: Game;
  search: Search;
  change(part: Partial<Search>): void;
  ask(part: Partial<Query> | ((query: Query) => Partial<Query>)): void;
}

export function SearchPage({ game, search, onMend }: { game: Game; search: Search; onMend(): void }): VNode {
  const latest = useRef(search);
  latest.current = search;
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
  const [more, setMore] = useState({ request, limit: request.limit });
  const limit = more.request === request ? more.limit : request.limit;
  const job = useJob(
    engine,
    useMemo(
      () =>
        request.query.skills.length === 0
          ? undefined
          : inGame(game.tables, async (api) => ({ ...(await api.search({ ...request, limit })), request, limit })),
      [game, request, limit],
    ),
  );
  const isSlow = useLasting(job.busy, PATIENCE_MS);
  const busy = useSignal(job.busy);
  useLayoutEffect(() => {
    busy.value = job.busy;
  }, [busy, job.busy]);
  // The marks on the skills wait for the sets, which matter more.
  const answered = useSignal<Request | undefined>(undefined);

  const results = useRef<HTMLElement>(null);
  const shown = useRef<VNode | undefined>(undefined);
  if (shown.current && job.busy && !isSlow) return shown.current;

  const change = (part: Partial<Search>): void => replaceRoute("armor", toParams({ ...latest.current, ...part }));
  const ask: Asking["ask"] = (part) => {
    const { query } = latest.current;
    change({ query: { ...query, ...(typeof part === "function" ? part(query) : part) } });
  };
  const asking: Asking = { game, search, change, ask };
  shown.current = (
    <div class="search">
      <div class="card stack asking">
        <SkillPicker
          {...asking}
          request={request}
          answered={answered}
          answer={job.latest}
          onSeeSets={() => results.current?.scrollIntoView()}
        />
        <Filters {...asking} />
      </div>
      <section ref={results} class="stack results" aria-label={t.results} aria-busy={busy}>
        <Results
          {...asking}
          job={job}
          request={request}
          answered={answered}
          onMore={() => setMore({ request, limit: limit + MORE_SETS })}
          onMend={onMend}
        />
      </section>
    </div>
  );
  return shown.current;
}
