import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { notifyError } from "../../shell/notices.ts";
import { Button } from "../../shell/ui/buttons.tsx";
import { ErrorNote, JobStatus } from "../../shell/ui/status.tsx";
import { useJob } from "../../shell/useJob.ts";
import { worded } from "../../shell/wording.ts";
import { adviser, askEngine, inGame, searching } from "../engine.ts";
import type { Game } from "../game.ts";
import { BELONGINGS, type Search } from "../link.ts";
import { charmSlots } from "../sets/lines.ts";
import { merit } from "../sets/SetCard.tsx";
import { t } from "../strings.ts";
import type { Change, Charm, Need, Query } from "../types.ts";
import type { Asking } from "./asking.ts";

/** In Rise, over a thousand charms may each do. */
const FIRST_NEEDS = 12;
const MORE_NEEDS = 48;

function inWords(game: Game, change: Change): string {
  switch (change.change) {
    case "weapon_slots":
      return typeof change.weapon_slots === "number"
        ? t.weaponWith(change.weapon_slots)
        : t.weaponWithSizes(change.weapon_slots.join("-"));
    case "lower_skill":
      return t.lower(change.skill, change.to);
    case "drop_skill":
      return t.drop(change.skill);
    case "lift_pin":
      return t.unpin(t.holders[change.part]);
    case "lift_exclusion":
      return t.allow(game.gearName(change.name));
    case "lift_resistance":
      return t.liftResistance(t.elements[change.element]);
    case "progress":
      return t.reach(change.hub, change.village);
    case "class":
      return t.wearClass(t.classes[change.class]);
    case "gender":
      return t.playAs(t.genders[change.gender]);
    case "add_decoration":
      return t.getDecoration(change.name);
    case "drop_kept_slot":
      return t.dropKeptSlot(change.size);
    case "rarity":
      return t.reachRarity(change.max_rarity);
    default:
      return t.allowances[change.change];
  }
}

/** What to do when nothing fits. That takes many searches, so it follows the answer. */
export function Advice({ query, ...asking }: Asking & { query: Query }): VNode {
  const { game, search, change } = asking;
  const job = useJob(
    adviser,
    useMemo(() => searching(game.tables, query, { explain: true, language: game.language }), [game, query]),
  );
  const fixes = job.value?.answer.explanation ?? [];
  const conflicts = job.value?.conflicts ?? [];
  /** A change to what she has is tried for this search only. */
  const make = async ({ set: _set, ...fix }: (typeof fixes)[number]): Promise<void> => {
    const before: Record<string, unknown> = query;
    const after = await askEngine(game.tables, async (api) => api.apply(query, fix));
    const changed = Object.entries(after).filter(
      ([field, value]) =>
        !["charms", "pieces"].includes(field) && JSON.stringify(value) !== JSON.stringify(before[field]),
    );
    const those = (areBelongings: boolean): object =>
      Object.fromEntries(changed.filter(([field]) => BELONGINGS.includes(field) === areBelongings));
    change({
      query: { ...search.query, ...those(false) },
      given: { ...search.given, ...those(true) },
    } as Partial<Search>);
  };
  const hasHunt = "edition" in game.summary ? game.summary.has_rolled_charms : game.hasCharms;
  return (
    <div class="set-cards">
      <section class="card stack" aria-label={t.fixes} aria-busy={job.busy}>
        <h3>{t.fixes}</h3>
        <JobStatus job={job} fraction={job.progress} />
        {conflicts.length > 0 && <ErrorNote>{conflicts.map(worded).join("\n")}</ErrorNote>}
        {job.value && fixes.length === 0 && <p class="muted">{t.noFixes}</p>}
        <div class="offers">
          {fixes.map((fix, place) => (
            <button key={place} type="button" onClick={() => make(fix).catch(notifyError)}>
              <span class="grow">{inWords(game, fix)}</span>
              <small>{merit(fix.set, query.sort).join(" ")}</small>
            </button>
          ))}
        </div>
      </section>
      {/* One worker does both, and the hunt takes far longer. */}
      {hasHunt && !job.busy && <Hunt {...asking} query={query} />}
    </div>
  );
}

/** The charm to show for a need, and what is known of getting one. */
function hunted(game: Game, need: Need): [Charm, string] {
  if ("rank" in need) {
    const { slots = [], weapon_slots = [], skills = {} } = need;
    return [{ slots, weapon_slots, skills }, need.kind_names.join(", ") || t.mayNeverRoll];
  }
  const charm = need.legal;
  const [kind] = Object.entries(need.chances).find(([, chance]) => chance === need.chance) ?? [];
  const odds = kind && need.chance ? t.oneIn(Math.round(1 / need.chance), t.charmKind(kind)) : undefined;
  const isMore = game.charmKey(charm) !== game.charmKey({ slots: need.slots, skills: need.skills });
  const points = Object.keys(need.skills).length > 0 ? ` ${game.pointsLabel(need.skills)}` : "";
  const least = isMore && t.leastNeeded(charmSlots(need) + points);
  return [charm, [odds ?? need.kinds.map(t.charmKind).join(", "), least].filter(Boolean).join(" · ")];
}

function Hunt({ game, search, change, query }: Asking & { query: Query }): VNode {
  const canHunt = "edition" in game.summary || game.summary.has_charm_tables;
  const job = useJob(
    adviser,
    useMemo(
      () => (canHunt ? inGame(game.tables, (api) => api.needs(query, { language: game.language })) : undefined),
      [game, query, canHunt],
    ),
  );
  const [limit, setLimit] = useState(FIRST_NEEDS);
  const rank = (need: Need): number => ("rank" in need ? need.rank : 0);
  const needs = job.value && [...job.value].sort((one, other) => rank(one) - rank(other));
  return (
    <section class="card stack" aria-label={t.hunt} aria-busy={job.busy}>
      <div>
        <h3>{t.hunt}</h3>
        <p class="small muted">{!canHunt ? t.noCharmTables : needs?.length === 0 ? t.noHunt : t.huntHint}</p>
      </div>
      <JobStatus job={job} fraction={job.progress} />
      <div class="offers">
        {needs?.slice(0, limit).map((need, place) => {
          const [charm, about] = hunted(game, need);
          // The need's own set is the one that the button promises.
          const tried = "rank" in need ? charm : { slots: need.slots, skills: need.skills };
          return (
            <button key={place} type="button" onClick={() => change({ given: { ...search.given, charms: [tried] } })}>
              <span class="slots">{charmSlots(charm)}</span>
              <span class="grow">
                {game.pointsLabel(charm.skills)} <small>{about}</small>
              </span>
              <small>{merit(need.set).join(" ")}</small>
            </button>
          );
        })}
      </div>
      {needs && needs.length > limit && <Button onClick={() => setLimit(limit + MORE_NEEDS)}>{t.more}</Button>}
    </section>
  );
}
