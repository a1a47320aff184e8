import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { ErrorNote, JobStatus } from "../../shell/ui/status.tsx";
import { useJob } from "../../shell/useJob.ts";
import { adviser, inGame } from "../engine.ts";
import { Slots } from "../OutfitCard.tsx";
import type { Answer, Fix, Request } from "../pkg/engine.js";
import { t } from "../strings.ts";
import type { Asking } from "./SearchPage.tsx";

function inWords(change: Fix["change"]): string {
  switch (change.change) {
    case "weapon_slots":
      return t.weaponWith(change.weapon_slots);
    case "lower_skill":
      return t.lower(change.skill, change.to);
    case "drop_skill":
      return t.drop(change.skill);
    case "lift_pin":
      return t.unpin(t.holders[change.part]);
    case "lift_exclusion":
      return t.allow(change.name);
    case "lift_resistance":
      return t.liftResistance(t.elements[change.element]);
    case "progress":
      return t.reach(change.hub, change.village);
    default:
      return t.allowances[change.change];
  }
}

/** What to do when nothing fits. */
export function Advice({ game, change, answer, request }: Asking & { answer: Answer; request: Request }): VNode {
  const canHunt = game.catalogue.has_charm_tables;
  const needs = useJob(
    adviser,
    useMemo(() => (canHunt ? inGame(game.tables, (api) => api.needs(request)) : undefined), [game, request, canHunt]),
  );
  return (
    <div class="outfits">
      <section class="card stack" aria-label={t.fixes}>
        <h3>{t.fixes}</h3>
        {answer.conflicts.length > 0 && <ErrorNote>{answer.conflicts.join("\n")}</ErrorNote>}
        {answer.fixes.length === 0 && <p class="muted">{t.noFixes}</p>}
        <div class="offers">
          {answer.fixes.map((fix) => (
            <button key={inWords(fix.change)} type="button" onClick={() => change({ query: fix.query })}>
              <span class="grow">{inWords(fix.change)}</span>
              <small>
                {t.defence} {fix.defence}
              </small>
            </button>
          ))}
        </div>
      </section>
      <section class="card stack" aria-label={t.hunt} aria-busy={needs.busy}>
        <div>
          <h3>{t.hunt}</h3>
          <p class="small muted">{!canHunt ? t.noCharmTables : needs.value?.length === 0 ? t.noHunt : t.huntHint}</p>
        </div>
        <JobStatus job={needs} fraction={needs.progress} />
        <div class="offers">
          {needs.value?.map(({ charm, kinds, defence }) => (
            <button key={JSON.stringify(charm)} type="button" onClick={() => change({ charms: [charm] })}>
              <Slots slots={charm.slots} />
              <span class="grow">
                {game.charmLabel(charm)} <small>{kinds.map(t.charmKind).join(", ")}</small>
              </span>
              <small>
                {t.defence} {defence}
              </small>
            </button>
          ))}
        </div>
      </section>
    </div>
  );
}
