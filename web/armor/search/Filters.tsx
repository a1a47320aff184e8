import type { VNode } from "preact";
import { NumberField, Segmented, Select } from "../../shell/ui/fields.tsx";
import { Drawer } from "../fields/Drawer.tsx";
import { NameField } from "../fields/NameField.tsx";
import { type LevelsAsking, LevelsFilters, levelsSettings } from "../levels/Filters.tsx";
import { type PointsAsking, PointsFilters, pointsSettings } from "../points/Filters.tsx";
import { t } from "../strings.ts";
import type { Found } from "../types.ts";
import { ELEMENTS, without } from "../words.ts";
import { type Asking, classOf } from "./asking.ts";
import { WeaponDrawer, WeaponSlots } from "./Weapon.tsx";

const MOST_RESISTANCE = 999;

export function Filters({ found, ...asking }: Asking & { found?: Found }): VNode {
  const { query, use_owned } = asking.search;
  const { hasLevels } = asking.game;
  const settings = [
    query.gender === "female" && t.genders.female,
    ...(hasLevels ? levelsSettings(asking as LevelsAsking) : pointsSettings(asking as PointsAsking)),
    use_owned && t.ownedChoices[query.prefer_owned ? "prefer" : "only"],
    Object.keys(query.min_resist).length > 0 && t.leastResistance,
  ];
  return (
    <>
      {"class" in query && (
        <div class="hunter">
          <Segmented
            label={t.class}
            choices={t.classes}
            value={query.class ?? classOf(found)}
            onChange={(value) => asking.ask({ class: value })}
          />
          <WeaponSlots {...asking} />
        </div>
      )}
      <div>
        <WeaponDrawer {...asking} />
        <Drawer title={t.moreFilters} settings={settings}>
          {hasLevels ? (
            <LevelsFilters {...(asking as LevelsAsking)} />
          ) : (
            <PointsFilters {...(asking as PointsAsking)} />
          )}
          <SharedFilters {...asking} />
        </Drawer>
      </div>
    </>
  );
}

/** Whether a search keeps to the pieces that the player has. */
export function OwnedChoice({ search, change }: Asking): VNode {
  const { query, use_owned } = search;
  return (
    <Select
      label={t.piecesToUse}
      choices={t.ownedChoices}
      value={!use_owned ? "any" : query.prefer_owned ? "prefer" : "only"}
      onChange={(choice) =>
        change({ use_owned: choice !== "any", query: { ...query, prefer_owned: choice === "prefer" }, given: {} })
      }
    />
  );
}

function SharedFilters(asking: Asking): VNode {
  const { game, search, ask } = asking;
  return (
    <>
      <OwnedChoice {...asking} />
      <fieldset class="field wide">
        <legend>{t.leastResistance}</legend>
        <div class="elements">
          {ELEMENTS.map((element) => (
            <NumberField
              key={element}
              label={t.elements[element]}
              min={-MOST_RESISTANCE}
              max={MOST_RESISTANCE}
              placeholder="–"
              value={search.query.min_resist[element]}
              onChange={(least) =>
                ask(({ min_resist }) => ({
                  min_resist: least === undefined ? without(min_resist, element) : { ...min_resist, [element]: least },
                }))
              }
            />
          ))}
        </div>
      </fieldset>
      <div class="wide">
        <NameField
          label={t.excludeByName}
          find={game.findGear}
          asTyped={t.wholeFamily}
          onPick={(name) => ask(({ exclude }) => ({ exclude: [...exclude, name] }))}
        />
      </div>
    </>
  );
}
