import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Button } from "../../shell/ui/buttons.tsx";
import { Select } from "../../shell/ui/fields.tsx";
import { JobStatus } from "../../shell/ui/status.tsx";
import { useJob } from "../../shell/useJob.ts";
import { charmsOf, gearOf } from "../belongings.ts";
import { adviser, inGame } from "../engine.ts";
import { NameField } from "../fields/NameField.tsx";
import type { Holder } from "../pkg/engine.js";
import type { Asking } from "../search/asking.ts";
import { Notes } from "../search/Notes.tsx";
import { WeaponFields } from "../search/Weapon.tsx";
import { type NamedSet, namedSets } from "../shelves.ts";
import { t } from "../strings.ts";
import type { ArmorSet, Query } from "../types.ts";
import { HOLDERS } from "../words.ts";
import { charmSlots, linesOf } from "./lines.ts";
import { SaveButton } from "./SaveButton.tsx";
import { SetCard } from "./SetCard.tsx";

const NOTHING: NamedSet = { pieces: [], decorations: [] };

/** Totals a set that the player names, with the weapon of her search, and fills its free slots. */
export function CheckPage(asking: Asking): VNode {
  const { game, search } = asking;
  const named = namedSets.items?.get(game.id) ?? NOTHING;
  const { pieces, decorations, charm } = named;
  const change = (part: Partial<NamedSet>): void => {
    namedSets.put(game.id, { ...(namedSets.items?.get(game.id) ?? NOTHING), ...part });
  };
  const isBlank = pieces.length + decorations.length === 0 && !charm;
  const charms = charmsOf(game);
  const own = gearOf(game).pieces;
  const job = useJob(
    adviser,
    useMemo(() => {
      const query = {
        ...search.query,
        skills: [],
        pin: {},
        exclude: [],
        prefer_owned: false,
        pieces: own,
        charms: charm ? [charm] : [],
      } as Query;
      const options = { language: game.language, materials: true };
      const worn = { pieces, decorations, fill: true };
      return isBlank ? undefined : inGame(game.tables, async (api) => api.check(query, worn, options));
    }, [game, search.query, own, named]),
  );
  const add = (name: string): void =>
    change(
      game.decorations.has(name) ? { decorations: [...decorations, [null, name]] } : { pieces: [...pieces, name] },
    );
  const find = async (text: string): Promise<string[]> => {
    const names = own.flatMap(({ name }) => (name?.toLowerCase().includes(text.toLowerCase()) ? [name] : []));
    return [...names, ...(await game.findGear(text))];
  };
  const places = { "": t.anywhere, ...Object.fromEntries(HOLDERS.map((holder) => [holder, t.holders[holder]])) };
  const card = (set: ArmorSet): VNode => {
    const pin = Object.fromEntries(
      linesOf(game, { set }).flatMap(({ holder, piece }) => (piece ? [[holder, piece]] : [])),
    );
    const query = { ...search.query, pin, skills: set.skills.map(({ skill }) => skill) };
    const given = { charms: charm ? [charm] : [] };
    return (
      <SetCard game={game} set={set} charm={charm}>
        <SaveButton game={game} search={{ ...search, query, given }} set={set} charm={charm} />
      </SetCard>
    );
  };
  const checked = job.value;

  return (
    <div class="search">
      <div class="card stack asking">
        <NameField label={t.addToSet} find={find} onPick={add} />
        <div class="chips">
          {pieces.map((name, place) => (
            <Button
              key={place}
              class="primary removable"
              aria-label={t.remove(game.gearName(name))}
              onClick={() => change({ pieces: pieces.filter((_, other) => other !== place) })}
            >
              {game.gearName(name)}
            </Button>
          ))}
        </div>
        <ul class="plain steppers">
          {decorations.map(([holder, name], place) => (
            <li key={place} class="stepper">
              <b class="grow">{game.gearName(name)}</b>
              <select
                aria-label={t.placeOf(game.gearName(name))}
                value={holder ?? ""}
                onChange={({ currentTarget: { value } }) =>
                  change({ decorations: decorations.with(place, [(value || null) as Holder | null, name]) })
                }
              >
                {Object.entries(places).map(([value, label]) => (
                  <option key={value} value={value}>
                    {label}
                  </option>
                ))}
              </select>
              <Button aria-label={t.raise(game.gearName(name))} data-repeats onClick={() => add(name)}>
                +
              </Button>
              <Button
                class="quiet"
                aria-label={t.remove(game.gearName(name))}
                onClick={() => change({ decorations: decorations.filter((_, other) => other !== place) })}
              >
                ×
              </Button>
            </li>
          ))}
        </ul>
        {charms.length > 0 && (
          <Select
            label={t.holders.charm}
            choices={Object.fromEntries([
              ["0", t.anything],
              ...charms.map((each, place) => [
                place + 1,
                `#${place + 1} ${charmSlots(each)} ${game.pointsLabel(each.skills)}`,
              ]),
            ])}
            value={String(charm ? charms.findIndex((each) => game.charmKey(each) === game.charmKey(charm)) + 1 : 0)}
            onChange={(number) => change({ charm: charms[Number(number) - 1] })}
          />
        )}
        <WeaponFields {...asking} />
      </div>
      <section class="stack" aria-label={t.results} aria-busy={job.busy}>
        {isBlank && <p class="blank">{t.checkHint}</p>}
        <JobStatus job={job} />
        {checked && (
          <>
            <Notes verdict={checked} />
            <div class="set-cards">
              <div class="stack">
                <h2>{t.asNamed}</h2>
                {card(checked.set)}
              </div>
              <div class="stack">
                <h2>{checked.filled ? t.filled : t.cannotFill}</h2>
                {checked.filled && card(checked.filled)}
                {checked.filled && (
                  <p class="small muted">{t.orOneOf(checked.extra?.map(({ skill }) => skill).join(", ") ?? "")}</p>
                )}
              </div>
            </div>
          </>
        )}
      </section>
    </div>
  );
}
