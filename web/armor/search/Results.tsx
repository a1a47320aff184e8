import type { Signal } from "@preact/signals";
import { Ban, Pin, Share2 } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, IconButton } from "../../shell/ui/buttons.tsx";
import { JobStatus } from "../../shell/ui/status.tsx";
import type { JobState } from "../../shell/useJob.ts";
import type { Game } from "../game.ts";
import { BELONGINGS, type Search } from "../link.ts";
import type { Sort } from "../pkg/engine.js";
import { copy } from "../sets/copy.ts";
import type { Line } from "../sets/lines.ts";
import { t } from "../strings.ts";
import type { Found, Query } from "../types.ts";
import { without } from "../words.ts";
import { Advice } from "./Advice.tsx";
import { type Asking, addressOf, hasAttack } from "./asking.ts";
import { GearMenu } from "./GearMenu.tsx";
import { Notes } from "./Notes.tsx";
import { Sets } from "./Sets.tsx";

/** An answer with what was asked. */
export type Answered = Found & { search: Search; query: Query; limit: number };

interface Props extends Asking {
  job: JobState<Answered, number>;
  query: Query;
  answered: Signal<Query | undefined>;
  /** How many cards to fill before the first paint. */
  onScreen: number;
  onMore(): void;
  onMend(): void;
}

/**
 * The link carries what the player has, so that whoever opens it gets the same answer. Of her charms it takes those
 * that the sets use; where nothing fits, any of them may decide the advice.
 */
async function share(game: Game, { search, query, answer }: Answered): Promise<void> {
  const used = new Set(answer.sets.map(({ charm }) => charm));
  const charms = query.charms.filter((_, index) => used.size === 0 || used.has(index));
  const gear = Object.entries(query).filter(([field]) => BELONGINGS.includes(field));
  const isBlank = ([, value]: [string, unknown]): boolean =>
    value === null || (Array.isArray(value) && value.length === 0);
  const hasGear = !gear.filter(([field]) => field !== "charms").every(isBlank) || search.use_owned;
  const url = addressOf(game, { ...search, given: { ...(hasGear && Object.fromEntries(gear)), charms } } as Search);
  if (!("share" in navigator && matchMedia("(pointer: coarse)").matches)) return copy(url, t.copied);
  await navigator.share({ url }).catch((error) => (error.name === "AbortError" ? undefined : copy(url, t.copied)));
}

export function Results({ job, query, answered, onScreen, onMore, onMend, ...asking }: Props): VNode {
  const { game, ask } = asking;
  useEffect(() => {
    if (!job.busy) answered.value = query;
  }, [job.busy, answered, query]);
  const [line, setLine] = useState<Line>();
  const found = job.latest;
  const count = found?.answer.sets.length ?? 0;

  return (
    <>
      <Restrictions {...asking} />
      <JobStatus job={job} label={t.searching} fraction={job.progress || undefined} floats={found !== undefined} />
      {found && (
        <div class={job.value ? "stack" : "stack stale"}>
          <div class="row">
            <div class="grow" aria-live="polite">
              <h2>{count === 0 ? t.nothingFits : (hasMore(found) ? t.top : t.allSets)(count)}</h2>
              <p class="small muted">{t.withCharms(found.query.charms.length - found.unusable)}</p>
            </div>
            <select
              hidden={count === 0}
              aria-label={t.sort}
              value={query.sort ?? undefined}
              onChange={(event) => ask({ sort: event.currentTarget.value as Sort })}
            >
              {Object.entries(t.sorts).map(([sort, label]) => (
                <option key={sort} value={sort} disabled={sort === "damage" && !hasAttack(query)}>
                  {label}
                </option>
              ))}
            </select>
            <IconButton icon={Share2} label={t.share} onClick={() => share(game, found)} />
          </div>
          <Notes verdict={found.answer} />
          {found.unusable > 0 && <Button onClick={onMend}>{t.toMend(found.unusable)}</Button>}
          {count === 0 && <Advice {...asking} query={found.query} />}
          <Sets
            game={game}
            sets={found.answer.sets}
            search={found.search}
            query={found.query}
            onScreen={onScreen}
            onLine={setLine}
          />
          {hasMore(found) && <Button onClick={onMore}>{t.more}</Button>}
        </div>
      )}
      {line && <GearMenu {...asking} line={line} onClose={() => setLine(undefined)} />}
    </>
  );
}

const hasMore = ({ answer, limit }: Answered): boolean =>
  answer.sets.length === limit || (answer.notes?.some(({ code }) => code === "armor_cut_short") ?? false);

/** The pins and the exclusions, each to be lifted with a tap. */
function Restrictions({ game, search: { query }, ask }: Asking): VNode | null {
  const pins = Object.entries(query.pin);
  if (pins.length + query.exclude.length === 0) return null;
  return (
    <div class="chips">
      {pins.map(([holder, name]) => (
        <Button
          key={holder}
          class="removable"
          icon={Pin}
          aria-label={t.unpin(game.gearName(name))}
          onClick={() => ask(({ pin }) => ({ pin: without(pin, holder) }))}
        >
          {game.gearName(name)}
        </Button>
      ))}
      {query.exclude.map((name) => (
        <Button
          key={name}
          class="removable"
          icon={Ban}
          aria-label={t.allow(game.gearName(name))}
          onClick={() => ask(({ exclude }) => ({ exclude: exclude.filter((other) => other !== name) }))}
        >
          {game.gearName(name)}
        </Button>
      ))}
    </div>
  );
}
