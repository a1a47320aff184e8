import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Job } from "../../shell/engine.ts";
import { useLasting } from "../../shell/ui/useLasting.ts";
import { useJob } from "../../shell/useJob.ts";
import { charmsOf, gearOf } from "../belongings.ts";
import { engine, searching } from "../engine.ts";
import { t } from "../strings.ts";
import type { Query } from "../types.ts";
import type { Api } from "../worker.ts";
import { type Asking, hasAttack, wholeQuery } from "./asking.ts";
import { Borrowed } from "./Borrowed.tsx";
import { Filters } from "./Filters.tsx";
import { type Answered, Results } from "./Results.tsx";
import { cardsOnScreen } from "./Sets.tsx";
import { SkillPicker } from "./SkillPicker.tsx";

const FIRST_SETS = 10;
const MORE_SETS = 20;
/** A change waits this long for its answer, so that the page is laid out once for both. Most answers are far quicker. */
const PATIENCE_MS = 80;

export function SearchPage({ onMend, ...asking }: Asking & { onMend(): void }): VNode {
  const { game, search } = asking;
  const charms = charmsOf(game);
  const gear = gearOf(game);
  const query = useMemo(() => wholeQuery(game, search), [game, search, charms, gear]);
  const [more, setMore] = useState({ query, limit: FIRST_SETS });
  const limit = more.query === query ? more.limit : FIRST_SETS;
  const isIdle = query.skills.length === 0 && !hasAttack(query);
  const job = useJob(
    engine,
    useMemo(() => {
      const options = { limit, fold: search.fold, language: game.language, materials: true };
      const find = searching(game.tables, query, options);
      const run: Job<Api, Answered> = async (api) => ({ ...(await find(api)), search, query, limit });
      return isIdle ? undefined : run;
    }, [game, query, limit]),
  );
  const isSlow = useLasting(job.busy, PATIENCE_MS);
  const busy = useSignal(job.busy);
  useLayoutEffect(() => {
    busy.value = job.busy;
  }, [busy, job.busy]);
  // The marks on the skills wait for the sets, which matter more.
  const answered = useSignal<Query | undefined>(undefined);

  const results = useRef<HTMLElement>(null);
  const shown = useRef<VNode | undefined>(undefined);
  if (shown.current && job.busy && !isSlow) return shown.current;

  // This is measured before anything on the page changes, since afterwards it would take a layout.
  const onScreen = cardsOnScreen(results.current);
  shown.current = (
    <>
      <Borrowed {...asking} />
      <div class="search">
        <div class="card stack asking">
          <SkillPicker
            {...asking}
            query={query}
            answered={answered}
            found={job.latest}
            onSeeSets={() => results.current?.scrollIntoView()}
          />
          <Filters {...asking} found={job.latest} />
        </div>
        <section ref={results} class="stack results" aria-label={t.results} aria-busy={busy}>
          {isIdle && <p class="blank">{t.pickSome}</p>}
          <Results
            {...asking}
            job={job}
            query={query}
            answered={answered}
            onMore={() => setMore({ query, limit: limit + MORE_SETS })}
            onMend={onMend}
            onScreen={onScreen}
          />
        </section>
      </div>
    </>
  );
  return shown.current;
}
