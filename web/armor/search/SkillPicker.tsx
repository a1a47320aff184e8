import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { notifyError } from "../../shell/notices.ts";
import { useJob } from "../../shell/useJob.ts";
import { askEngine, engine, inGame } from "../engine.ts";
import { isComposing } from "../fields/NameField.tsx";
import type { Skill } from "../game.ts";
import { merit } from "../sets/SetCard.tsx";
import { t } from "../strings.ts";
import type { Found, Query } from "../types.ts";
import { type Asking, classOf } from "./asking.ts";
import { PickedSkills } from "./PickedSkills.tsx";
import { SkillList } from "./SkillList.tsx";

/** These two stand beside the game's own categories, which are known by their places. */
const ALL = -1;
const FITTING = -2;

interface Props extends Asking {
  query: Query;
  found?: Found;
  onSeeSets(): void;
  /** The last query whose sets have been shown. */
  answered: Signal<Query | undefined>;
}

export function SkillPicker({ query, found, onSeeSets, answered, ...asking }: Props): VNode {
  const { game, search, ask } = asking;
  const [typed, setTyped] = useState("");
  const [category, setCategory] = useState(() =>
    search.query.skills.length === 0 || matchMedia("(min-width: 900px)").matches ? ALL : undefined,
  );
  const categories = useMemo(() => [...new Set(game.skills.flatMap((skill) => skill.categories))], [game]);
  const matches = useJob(
    engine,
    useMemo(
      () => (typed ? inGame(game.tables, (api) => api.findSkills(typed, game.language)) : undefined),
      [game, typed],
    ),
  ).latest;

  const hunterClass = ("class" in query && query.class) || (classOf(found) === "gunner" && "gunner");
  const listed = useMemo(() => {
    const isUseful = (skill: Skill): boolean => !skill.class || !hunterClass || skill.class === hunterClass;
    const name = categories[category ?? ALL];
    const skills = matches
      ? matches.flatMap((name) => game.skill(name) ?? [])
      : game.skills.filter((skill) => skill.points > 0 && (!name || skill.categories.includes(name)));
    // Where skills have levels, each is listed once, at its highest.
    return game.hasLevels ? [...new Map(skills.map((skill) => [skill.tree, skill])).values()] : skills.filter(isUseful);
  }, [game, categories, matches, category, hunterClass]);

  // A tree gives one skill at a time, so a new level takes the old one's place.
  const pick = ({ skill, tree }: Skill, isWanted: boolean): void =>
    ask(({ skills }) => {
      const others = skills.filter((other) => game.skill(other)?.tree !== tree);
      return { skills: isWanted ? [...others, skill] : others };
    });
  const picker = useRef<HTMLElement>(null);
  /** Text that fits several skills is not guessed at: the list takes the focus. */
  const pickTyped = async (text: string): Promise<void> => {
    const name = await askEngine(game.tables, (api) => api.readSkill(text, game.language));
    const skill = name && game.skill(name);
    if (!skill) return picker.current?.querySelector<HTMLElement>(".skills button")?.focus();
    // A bare name adds its highest level.
    const highest = game.levels(skill.tree).at(-1);
    pick(game.hasLevels && !/[\d０-９IＩⅠⅡ]\s*$/.test(text) ? (highest ?? skill) : skill, true);
    setTyped((now) => (now === text ? "" : now));
  };
  const tabs = useMemo(
    () =>
      [[ALL, t.all] as const, [FITTING, t.stillFit] as const, ...categories.entries()].map(([place, name]) => (
        <button
          key={place}
          type="button"
          aria-pressed={!typed && place === category}
          onClick={() => {
            setCategory(place === category && !typed ? undefined : place);
            setTyped("");
          }}
        >
          {name}
        </button>
      )),
    [categories, category, typed],
  );
  const first = found?.answer.sets[0];

  return (
    <section ref={picker} class="stack picker" aria-label={t.skills}>
      <input
        type="search"
        aria-label={t.findSkill}
        placeholder={t.findSkill}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={(event) => {
          // Enter can come before the page has been drawn with the last letters.
          const { value } = event.currentTarget;
          if (event.key === "Enter" && !isComposing(event) && value) pickTyped(value).catch(notifyError);
        }}
      />
      <fieldset class="categories" aria-label={t.categories}>
        {tabs}
      </fieldset>
      {(typed || category !== undefined) && (
        <SkillList
          game={game}
          query={query}
          answered={answered}
          listed={listed}
          onlyFitting={!typed && category === FITTING}
          onPick={(skill, isWanted) => {
            pick(skill, isWanted);
            setTyped("");
          }}
        />
      )}
      <PickedSkills {...asking}>
        {/* On a phone the sets are out of sight while skills are picked. */}
        {found && (
          <button type="button" class="quiet best" onClick={onSeeSets}>
            {first ? t.best(...merit(first, query.sort)) : t.noneFits} ↓
          </button>
        )}
      </PickedSkills>
    </section>
  );
}
