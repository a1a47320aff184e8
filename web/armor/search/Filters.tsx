import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Checkbox, NumberField, Segmented, Select } from "../../shell/ui/fields.tsx";
import { NameField } from "../NameField.tsx";
import type { Query } from "../pkg/engine.js";
import { t } from "../strings.ts";
import { ELEMENTS } from "../words.ts";
import type { Asking } from "./SearchPage.tsx";

/** The numbers from 0 to `last`, as choices. */
export const upTo = (last: number): Record<string, string> =>
  Object.fromEntries(Array.from({ length: last + 1 }, (_, number) => [number, String(number)]));

export function Filters(asking: Asking): VNode {
  const { query } = asking.search;
  const [open, setOpen] = useState(false);
  const changed = [
    query.gender === "female" && t.genders.female,
    query.hub !== null && `${t.hub} ${query.hub}`,
    query.village !== null && `${t.village} ${query.village}`,
    query.region === "japan" && t.regions.japan,
    Object.keys(query.min_resist).length > 0 && t.leastResistance,
  ];
  return (
    <>
      <div class="hunter">
        <Segmented
          label={t.class}
          choices={t.classes}
          value={query.class}
          onChange={(value) => asking.ask({ class: value })}
        />
        <Segmented
          label={t.weaponSlots}
          choices={upTo(3)}
          value={String(query.weapon_slots)}
          onChange={(slots) => asking.ask({ weapon_slots: Number(slots) })}
        />
      </div>
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          {t.moreFilters} <span class="small muted">{changed.filter(Boolean).join(" · ")}</span>
        </summary>
        {open && <MoreFilters {...asking} />}
      </details>
    </>
  );
}

type Ranks = Record<"hub" | "village", number>;

function MoreFilters({ game, search, ask, change }: Asking): VNode {
  const { query } = search;
  const [name, setName] = useState("");
  const bind = <Key extends keyof Query>(key: Key) => ({
    value: query[key],
    onChange: (value: Query[Key]) => ask({ [key]: value }),
  });
  // With neither rank the game is finished; with one alone, the other is 0.
  const { last_hub, last_village } = game.catalogue;
  const ranksOf = ({ hub, village }: Query): Ranks => {
    const finished = hub === null && village === null;
    return {
      hub: Math.min(hub ?? (finished ? last_hub : 0), last_hub),
      village: Math.min(village ?? (finished ? last_village : 0), last_village),
    };
  };
  const reach = (rank: Partial<Ranks>): void =>
    ask((query) => {
      const ranks = { ...ranksOf(query), ...rank };
      return ranks.hub === last_hub && ranks.village === last_village ? { hub: null, village: null } : ranks;
    });
  const { hub, village } = ranksOf(query);
  const exclude = (chosen: string): void => {
    ask((query) => ({ exclude: [...query.exclude, chosen] }));
    setName("");
  };

  return (
    <div class="fields">
      <Select
        label={t.hub}
        choices={upTo(last_hub)}
        value={String(hub)}
        onChange={(rank) => reach({ hub: Number(rank) })}
      />
      <Select
        label={t.village}
        choices={upTo(last_village)}
        value={String(village)}
        onChange={(rank) => reach({ village: Number(rank) })}
      />
      <Select label={t.gender} choices={t.genders} {...bind("gender")} />
      <Select label={t.region} choices={t.regions} {...bind("region")} />
      <Checkbox label={t.allowEvent} {...bind("allow_event")} />
      <Checkbox label={t.allowArena} {...bind("allow_arena")} />
      <Checkbox label={t.allowBad} {...bind("allow_bad")} />
      <Checkbox label={t.fold} value={search.fold} onChange={(fold) => change({ fold })} />
      <fieldset class="field wide">
        <legend>{t.leastResistance}</legend>
        <div class="elements">
          {ELEMENTS.map((element) => (
            <NumberField
              key={element}
              label={t.elements[element]}
              min={-999}
              max={999}
              placeholder="–"
              value={query.min_resist[element]}
              onChange={(least) => ask(({ min_resist }) => ({ min_resist: { ...min_resist, [element]: least } }))}
            />
          ))}
        </div>
      </fieldset>
      <div class="wide">
        <NameField label={t.excludeByName} names={game.gear} value={name} onInput={setName} onPick={exclude} />
      </div>
    </div>
  );
}
