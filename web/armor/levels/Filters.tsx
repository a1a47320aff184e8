import type { VNode } from "preact";
import { Checkbox, NumberField, Select } from "../../shell/ui/fields.tsx";
import { SlotsField } from "../fields/SlotsField.tsx";
import { type Asking, bound, sortAfterProgress } from "../search/asking.ts";
import { t } from "../strings.ts";
import type { LevelsCatalogue, LevelsQuery } from "../types.ts";
import { upTo } from "../words.ts";

export type LevelsAsking = Asking<LevelsQuery, LevelsCatalogue>;

const MOST_DEFENCE = 9999;

export function levelsSettings({ search: { query } }: LevelsAsking): unknown[] {
  return [
    query.max_rarity !== null && `${t.maxRarity} ${query.max_rarity}`,
    query.keep_slots.length > 0 && `${t.keepSlots} ${query.keep_slots.join("-")}`,
    query.min_defence > 0 && `${t.minDefence} ${query.min_defence}`,
    !query.allow_forged && t.isOff(t.allowForged),
    !query.allow_transcend && t.isOff(t.allowTranscend),
  ];
}

export function LevelsFilters(asking: LevelsAsking): VNode {
  const { game, search, ask } = asking;
  const { last_rarity, largest_slot, forged_charms, has_genders, can_transcend } = game.summary;
  return (
    <>
      <Select
        label={t.maxRarity}
        choices={upTo(last_rarity, 1)}
        value={String(Math.min(search.query.max_rarity ?? last_rarity, last_rarity))}
        onChange={(rarity) =>
          ask((query) => ({
            max_rarity: Number(rarity) === last_rarity ? null : Number(rarity),
            sort: sortAfterProgress(query),
          }))
        }
      />
      <NumberField
        label={t.minDefence}
        min={0}
        max={MOST_DEFENCE}
        placeholder="–"
        value={search.query.min_defence || undefined}
        onChange={(least) => ask({ min_defence: least ?? 0 })}
      />
      <div class="wide">
        <SlotsField label={t.keepSlots} largest={largest_slot} {...bound(asking, "keep_slots")} />
      </div>
      {forged_charms > 0 && <Checkbox label={t.allowForged} {...bound(asking, "allow_forged")} />}
      {can_transcend && <Checkbox label={t.allowTranscend} {...bound(asking, "allow_transcend")} />}
      {has_genders && <Select label={t.gender} choices={t.genders} {...bound(asking, "gender")} />}
    </>
  );
}
