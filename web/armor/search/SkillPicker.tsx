import { type Signal, useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { loosely } from "../../shell/translate.ts";
import { JobStatus } from "../../shell/ui/status.tsx";
import { useJob } from "../../shell/useJob.ts";
import { adviser, inGame } from "../engine.ts";
import type { ListedSkill } from "../game.ts";
import type { Answer, Request } from "../pkg/engine.js";
import { t } from "../strings.ts";
import type { Asking } from "./SearchPage.tsx";

/** These two stand beside the game's own categories, which are known by their places. */
const ALL = -1;
const FITTING = -2;

interface Props extends Asking {
  request: Request;
  answer?: Answer;
  onSeeSets(): void;
  /** The last request whose sets have been shown. */
  answered: Signal<Request | undefined>;
}

export function SkillPicker(props: Props): VNode {
  const { game, search, ask, answer, onSeeSets } = props;
  const { skills } = search.query;
  const [typed, setTyped] = useState("");
  const [category, setCategory] = useState(() =>
    skills.length === 0 || matchMedia("(min-width: 900px)").matches ? ALL : undefined,
  );
  const categories = useMemo(() => [...new Set(game.skills.flatMap((skill) => skill.categories))], [game]);

  const listed = useMemo(() => {
    const text = loosely(typed);
    const useful = game.skills.filter((skill) => !skill.class || skill.class === search.query.class);
    if (!text) {
      const name = categories[category ?? ALL];
      return useful.filter((skill) => skill.points > 0 && (!name || skill.categories.includes(name)));
    }
    const rank = (skill: ListedSkill): number =>
      Number(skill.points < 0) * 2 + Number(!loosely(skill.name).startsWith(text));
    const exact = useful.filter((skill) => loosely(skill.name) === text);
    const near = useful.filter((skill) => skill.words.includes(text)).sort((a, b) => rank(a) - rank(b));
    return [...new Set([...exact, ...near])];
  }, [game, categories, typed, category, search.query.class]);

  // A tree gives one skill at a time, so a new level takes the old one's place.
  const toggle = ({ name, tree }: ListedSkill): void => {
    ask(({ skills }) => {
      const others = skills.filter((other) => game.skill(other)?.tree !== tree);
      return { skills: skills.some((other) => game.skillName(other) === name) ? others : [...others, name] };
    });
    setTyped("");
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

  return (
    <section class="stack picker" aria-label={t.skills}>
      <input
        type="search"
        aria-label={t.findSkill}
        placeholder={t.findSkill}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        // Safari sends the Enter that ends a conversion of kana with the code 229.
        onKeyDown={(event) => event.key === "Enter" && event.keyCode !== 229 && typed && listed[0] && toggle(listed[0])}
      />
      <fieldset class="categories" aria-label={t.categories}>
        {tabs}
      </fieldset>
      {(typed || category !== undefined) && (
        <SkillList {...props} listed={listed} onlyFitting={!typed && category === FITTING} onToggle={toggle} />
      )}
      {skills.length > 0 && (
        <div class="chips">
          {skills.map((name, place) => (
            <button
              key={place}
              type="button"
              class="primary removable"
              aria-label={t.remove(game.skillName(name))}
              onClick={() => ask(({ skills }) => ({ skills: skills.filter((other) => other !== name) }))}
            >
              {game.skillName(name)}
            </button>
          ))}
          {/* On a phone the sets are out of sight while skills are picked. */}
          {answer && (
            <button type="button" class="quiet best" onClick={onSeeSets}>
              {answer.sets[0] ? t.best(answer.sets[0].defence) : t.noneFits} ↓
            </button>
          )}
          <button type="button" class="quiet" onClick={() => ask({ skills: [] })}>
            {t.clear}
          </button>
        </div>
      )}
    </section>
  );
}

interface ListProps extends Props {
  listed: ListedSkill[];
  onlyFitting: boolean;
  onToggle(skill: ListedSkill): void;
}

function SkillList({ game, search, request, answered, listed, onlyFitting, onToggle }: ListProps): VNode {
  const [due, setDue] = useState<Request>();
  useSignalEffect(() => setDue(answered.value));
  const job = useJob(
    adviser,
    useMemo(() => due && inGame(game.tables, (api) => api.fitting(due)), [game, due]),
  );
  const room = useMemo(() => job.latest && new Map(job.latest), [job.latest]);
  const picked = search.query.skills.flatMap((name) => game.skill(name) ?? []);
  const fits = ({ tree, points }: ListedSkill): boolean => points > 0 && points <= (room?.get(tree) ?? 0);
  const isAddition = ({ tree, points }: ListedSkill): boolean =>
    points > 0 && !picked.some((skill) => skill.tree === tree && skill.points >= points);
  const shown = onlyFitting ? listed.filter(isAddition).filter(fits) : listed;
  const current = due === request && job.value !== undefined;

  return (
    <div>
      <div class="chips skills" aria-busy={!current && !job.error}>
        {shown.map((skill) => {
          const isPicked = picked.includes(skill);
          const mark = !room || !isAddition(skill) ? undefined : fits(skill) ? "fits" : "tight";
          return (
            <button
              key={skill.name}
              type="button"
              class={mark}
              title={skill.description ?? undefined}
              aria-label={mark === "fits" ? `${skill.name}, ${t.fits}` : skill.name}
              aria-pressed={isPicked}
              onClick={() => onToggle(skill)}
            >
              {skill.name}
            </button>
          );
        })}
        {shown.length === 0 && <p class="muted">{t.noSkillMatches}</p>}
      </div>
      <p class="small muted key">{t.fitsKey}</p>
      {!job.error && <JobStatus job={job} fraction={job.progress} />}
    </div>
  );
}
