import type { VNode } from "preact";
import { Checkbox, Select } from "../../shell/ui/fields.tsx";
import type { Summary } from "../pkg/engine.js";
import { type Asking, bound, sortAfterProgress } from "../search/asking.ts";
import { t } from "../strings.ts";
import type { PointsCatalogue, PointsQuery } from "../types.ts";
import { upTo } from "../words.ts";

export type PointsAsking = Asking<PointsQuery, PointsCatalogue>;
type Ranks = Record<"hub" | "village", number>;

/** Such as `7` or `G1`. */
function hubName({ g_ranks, last_hub }: Summary, rank: number): string {
  if (g_ranks.includes(rank)) return `G${g_ranks.indexOf(rank) + 1}`;
  return rank === last_hub && g_ranks.length > 0 ? t.everything : String(rank);
}

/** With neither rank the game is finished; with one alone, the other is 0. */
function ranksOf({ last_hub, last_village }: Summary, { hub, village }: PointsQuery): Ranks {
  const finished = hub === null && village === null;
  return {
    hub: Math.min(hub ?? (finished ? last_hub : 0), last_hub),
    village: Math.min(village ?? (finished ? last_village : 0), last_village),
  };
}

export function pointsSettings({ game, search: { query } }: PointsAsking): unknown[] {
  return [
    query.hub !== null && `${t.hub} ${hubName(game.summary, query.hub)}`,
    query.village !== null && `${t.village} ${query.village}`,
    query.region && t.regions[query.region],
    !query.allow_event && t.isOff(t.allowEvent),
    !query.allow_arena && t.isOff(t.allowArena),
    query.allow_bad && t.allowBad,
    !query.allow_compound && t.isOff(t.allowCompound),
  ];
}

export function PointsFilters(asking: PointsAsking): VNode {
  const { game, search, ask } = asking;
  const { summary } = game;
  const reach = (rank: Partial<Ranks>): void =>
    ask((query) => {
      const ranks = { ...ranksOf(summary, query), ...rank };
      const finished = ranks.hub === summary.last_hub && ranks.village === summary.last_village;
      const sort = sortAfterProgress(query);
      return finished ? { hub: null, village: null, sort } : { ...ranks, sort };
    });
  const { hub, village } = ranksOf(summary, search.query);
  const hubs = Object.keys(upTo(summary.last_hub)).map((rank) => [rank, hubName(summary, Number(rank))]);

  return (
    <>
      <Select
        label={t.hub}
        choices={Object.fromEntries(hubs)}
        value={String(hub)}
        onChange={(rank) => reach({ hub: Number(rank) })}
      />
      <Select
        label={t.village}
        choices={upTo(summary.last_village)}
        value={String(village)}
        onChange={(rank) => reach({ village: Number(rank) })}
      />
      <Select label={t.gender} choices={t.genders} {...bound(asking, "gender")} />
      <Select
        label={t.region}
        choices={t.regions}
        value={search.query.region ?? summary.region}
        onChange={(region) => ask({ region: region === summary.region ? null : region })}
      />
      <Checkbox label={t.fold} value={search.fold} onChange={(fold) => asking.change({ fold })} />
      <Checkbox label={t.allowEvent} {...bound(asking, "allow_event")} />
      <Checkbox label={t.allowArena} {...bound(asking, "allow_arena")} />
      <Checkbox label={t.allowBad} {...bound(asking, "allow_bad")} />
      <Checkbox label={t.allowCompound} {...bound(asking, "allow_compound")} />
    </>
  );
}
