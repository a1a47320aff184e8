import { type Signal, useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { JobStatus } from "../../shell/ui/status.tsx";
import { useJob } from "../../shell/useJob.ts";
import { adviser, inGame } from "../engine.ts";
import type { Game, Skill } from "../game.ts";
import { t } from "../strings.ts";
import type { Query } from "../types.ts";

interface Props {
  game: Game;
  query: Query;
  answered: Signal<Query | undefined>;
  listed: Skill[];
  onlyFitting: boolean;
  onPick(skill: Skill, isWanted: boolean): void;
}

/** Skills to pick from, each marked by whether it still fits. */
export function SkillList({ game, query, answered, listed, onlyFitting, onPick }: Props): VNode {
  const [due, setDue] = useState<Query>();
  useSignalEffect(() => setDue(answered.value));
  const job = useJob(
    adviser,
    useMemo(() => due && inGame(game.tables, (api) => api.fitting(due, { language: game.language })), [game, due]),
  );
  const room = useMemo(() => job.latest && new Map(job.latest), [job.latest]);
  const picked = query.skills.flatMap((name) => game.skill(name) ?? []);
  const had = [...picked, ...picked.flatMap(({ contains }) => contains.flatMap((name) => game.skill(name) ?? []))];
  const most = ({ tree }: Skill): number => room?.get(tree) ?? 0;
  const fits = (skill: Skill): boolean =>
    game.hasLevels ? most(skill) > 0 : skill.points > 0 && skill.points <= most(skill);
  const isAddition = ({ tree, points }: Skill): boolean =>
    points > 0 && !had.some((skill) => skill.tree === tree && skill.points >= points);
  const highestFitting = (skill: Skill): Skill | undefined =>
    game.levels(skill.tree).findLast(({ points }) => points <= Math.min(skill.points, most(skill)));
  const shown = onlyFitting ? listed.filter(isAddition).filter(fits) : listed;
  const isCurrent = due === query && job.value !== undefined;

  return (
    <div class="stack offered">
      <div class="chips skills" aria-busy={!isCurrent && !job.error}>
        {shown.map((skill) => {
          const name = game.hasLevels ? skill.tree : skill.skill;
          const isPicked = game.hasLevels ? picked.some(({ tree }) => tree === skill.tree) : picked.includes(skill);
          const mark = !room || !isAddition(skill) ? undefined : fits(skill) ? "fits" : "tight";
          // A picked skill whose higher level fits is offered like any other.
          const isPressed = isPicked && mark !== "fits";
          return (
            <button
              key={skill.skill}
              type="button"
              class={mark}
              title={((game.hasLevels || game.language === "en") && skill.description) || undefined}
              aria-label={mark === "fits" ? `${name}, ${game.hasLevels ? t.fitsUpTo(most(skill)) : t.fits}` : name}
              data-level={game.hasLevels && mark === "fits" ? most(skill) : undefined}
              aria-pressed={isPressed}
              onClick={() => onPick((mark === "fits" && highestFitting(skill)) || skill, !isPressed)}
            >
              {name}
            </button>
          );
        })}
        {shown.length === 0 && <p class="muted">{t.noSkillMatches}</p>}
      </div>
      {!job.error && <JobStatus job={job} fraction={job.progress} floats />}
      <p class="small muted key">{game.hasLevels ? t.fitsLevelKey : t.fitsKey}</p>
    </div>
  );
}
