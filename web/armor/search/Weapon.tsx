import type { VNode } from "preact";
import { NumberField, Segmented } from "../../shell/ui/fields.tsx";
import { Drawer } from "../fields/Drawer.tsx";
import { TallyField } from "../fields/TallyField.tsx";
import { t } from "../strings.ts";
import { upTo, without } from "../words.ts";
import type { Asking } from "./asking.ts";

const MOST_POINTS = 99;

export function WeaponSlots({ search, ask }: Asking): VNode {
  return (
    <Segmented
      label={t.weaponSlots}
      choices={upTo(3)}
      value={String(search.query.weapon_slots)}
      onChange={(slots) => ask({ weapon_slots: Number(slots) })}
    />
  );
}

/** Everything about the weapon. */
export function WeaponFields(asking: Asking): VNode {
  return (
    <>
      <WeaponSlots {...asking} />
      <WeaponDrawer {...asking} />
    </>
  );
}

export function WeaponDrawer(asking: Asking): VNode {
  const { game, search, ask } = asking;
  const { attack, affinity, weapon_skills } = search.query;
  const skills = weapon_skills ?? {};
  const settings = [
    attack !== null && `${t.attack} ${attack}`,
    affinity && `${affinity}%`,
    Object.keys(skills).length > 0 && game.pointsLabel(skills),
  ];
  return (
    <Drawer title={game.summary.has_damage ? t.weaponAndDamage : t.holders.weapon} settings={settings}>
      {game.summary.has_damage && <Attack {...asking} />}
      <TallyField
        label={t.weaponSkill}
        value={skills}
        least={-MOST_POINTS}
        most={MOST_POINTS}
        find={game.findTrees}
        nameOf={game.treeName}
        onChange={(change) => ask(({ weapon_skills }) => ({ weapon_skills: change(weapon_skills ?? {}) }))}
      />
      {game.summary.has_damage && <Uptimes {...asking} />}
    </Drawer>
  );
}

function Attack({ game, search: { query }, ask }: Asking): VNode {
  return (
    <div class="wide three">
      <NumberField
        label={t.trueAttack}
        min={50}
        max={9999}
        placeholder="–"
        value={query.attack ?? undefined}
        // Whoever gives an attack is after damage, unless she has chosen another order.
        onChange={(attack) => ask(({ sort }) => ({ attack: attack ?? null, sort: sort ?? (attack ? "damage" : null) }))}
      />
      <NumberField
        label={t.affinity}
        min={-100}
        max={100}
        placeholder="0"
        value={query.affinity === game.blank.affinity ? undefined : (query.affinity ?? undefined)}
        onChange={(affinity) => ask({ affinity: affinity ?? game.blank.affinity })}
      />
      <NumberField
        label={t.attackBonus}
        min={0}
        max={999}
        placeholder="0"
        value={query.attack_bonus || undefined}
        onChange={(bonus) => ask({ attack_bonus: bonus ?? 0 })}
      />
    </div>
  );
}

function Uptimes({ game, search, ask }: Asking): VNode {
  const defaults: [string, number][] = Object.entries(game.summary.uptime);
  return (
    <fieldset class="field wide">
      <legend>{t.uptimes}</legend>
      <div class="three">
        {defaults
          .sort((one, other) => other[1] - one[1])
          .map(([condition, usual]) => (
            <NumberField
              key={condition}
              label={t.condition(condition)}
              min={0}
              max={100}
              placeholder={String(usual)}
              value={search.query.uptime[condition] ?? usual}
              onChange={(share = usual) =>
                ask(({ uptime }) => ({
                  uptime: share === usual ? without(uptime, condition) : { ...uptime, [condition]: share },
                }))
              }
            />
          ))}
      </div>
    </fieldset>
  );
}
