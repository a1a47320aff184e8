import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Button } from "../../shell/ui/buttons.tsx";
import { NumberField } from "../../shell/ui/fields.tsx";
import { useJob } from "../../shell/useJob.ts";
import { askEngine, engine, inGame } from "../engine.ts";
import { Drawer } from "../fields/Drawer.tsx";
import { NameField } from "../fields/NameField.tsx";
import { SlotsField } from "../fields/SlotsField.tsx";
import { TallyField } from "../fields/TallyField.tsx";
import type { WeaponInfo } from "../pkg/engine.js";
import { t } from "../strings.ts";
import type { Query } from "../types.ts";
import { without } from "../words.ts";
import type { Asking } from "./asking.ts";

const MOST_POINTS = 99;
const MOST_WEAPONS_OFFERED = 6;

/** The weapon of the tables that the search names. It supplies whatever the search leaves out. */
type Props = Asking & { weapon?: WeaponInfo };

export function WeaponSlots({ game, search, ask, weapon }: Props): VNode {
  return (
    <SlotsField
      label={t.weaponSlots}
      largest={"largest_slot" in game.summary ? game.summary.largest_slot : undefined}
      value={search.query.weapon_slots ?? weapon?.slots ?? []}
      onChange={(weapon_slots) => ask({ weapon_slots } as Partial<Query>)}
    />
  );
}

/** Everything about the weapon. */
export function WeaponFields(asking: Asking): VNode {
  return (
    <>
      {!asking.game.hasLevels && <WeaponSlots {...asking} />}
      <WeaponDrawer {...asking} />
    </>
  );
}

export function WeaponDrawer(asking: Asking): VNode {
  const { game, search, ask } = asking;
  const { query } = search;
  const name = "weapon" in query ? query.weapon : null;
  const weapon = useJob(
    engine,
    useMemo(
      () => (name ? inGame(game.tables, (api) => api.findWeapons(String(name), game.language, 1)) : undefined),
      [game, name],
    ),
  ).value?.[0];
  const skills = query.weapon_skills ?? weapon?.skills ?? {};
  const attack = query.attack ?? weapon?.attack;
  const affinity = query.affinity ?? weapon?.affinity;
  const slots = query.weapon_slots ?? weapon?.slots ?? [];
  const settings = [
    weapon?.name,
    attack && `${t.attack} ${attack}`,
    affinity && `${affinity}%`,
    query.attack_bonus && `${t.attackBonus} +${query.attack_bonus}`,
    Array.isArray(slots) && slots.join("-"),
    Object.keys(skills).length > 0 && game.pointsLabel(skills),
    ...Object.entries(query.uptime).map(([condition, share]) => `${t.condition(condition)} ${share}%`),
  ];
  return (
    <Drawer title={game.hasDamage ? t.weaponAndDamage : t.holders.weapon} settings={settings}>
      {"weapons" in game.summary && game.summary.weapons > 0 && <TableWeapon {...asking} name={weapon?.name ?? name} />}
      {game.hasDamage && <Attack {...asking} weapon={weapon} />}
      {game.hasLevels && (
        <div class="wide">
          <WeaponSlots {...asking} weapon={weapon} />
        </div>
      )}
      <TallyField
        label={game.hasLevels ? t.weaponSkillOrBonus : t.weaponSkill}
        value={skills}
        least={game.hasLevels ? 1 : -MOST_POINTS}
        most={MOST_POINTS}
        find={game.findTrees}
        nameOf={game.treeName}
        onChange={(change) =>
          ask(({ weapon_skills }) => ({ weapon_skills: change(weapon_skills ?? weapon?.skills ?? {}) }))
        }
      />
      {game.hasDamage && <Uptimes {...asking} />}
    </Drawer>
  );
}

function TableWeapon({ game, ask, name }: Asking & { name: string | null }): VNode {
  const find = async (text: string): Promise<string[]> => {
    const weapons = await askEngine(game.tables, (api) => api.findWeapons(text, game.language, MOST_WEAPONS_OFFERED));
    return weapons.map(({ name }) => name);
  };
  const take = (weapon: string | null): void =>
    ask(({ sort }) => ({
      weapon,
      weapon_slots: null,
      weapon_skills: null,
      attack: null,
      affinity: null,
      sort: sort ?? (weapon ? "damage" : null),
    }));
  return (
    <div class="wide">
      {name ? (
        <Button class="primary removable" aria-label={t.remove(name)} onClick={() => take(null)}>
          {name}
        </Button>
      ) : (
        <NameField label={t.findWeapon} find={find} onPick={take} />
      )}
    </div>
  );
}

function Attack({ game, search: { query }, ask, weapon }: Props): VNode {
  const usual = game.blank.affinity;
  return (
    <div class="wide three">
      <NumberField
        label={t.trueAttack}
        min={50}
        max={9999}
        placeholder={String(weapon?.attack ?? "–")}
        value={query.attack ?? undefined}
        // Whoever gives an attack is after damage, unless she has chosen another order.
        onChange={(attack) => ask(({ sort }) => ({ attack: attack ?? null, sort: sort ?? (attack ? "damage" : null) }))}
      />
      <NumberField
        label={t.affinity}
        min={-100}
        max={100}
        placeholder={String(weapon?.affinity ?? 0)}
        value={query.affinity === usual ? undefined : (query.affinity ?? undefined)}
        onChange={(affinity) => ask({ affinity: affinity ?? usual } as Partial<Query>)}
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
