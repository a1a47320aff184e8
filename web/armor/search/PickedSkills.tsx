import type { ComponentChildren, VNode } from "preact";
import { Stepper } from "../fields/Stepper.tsx";
import type { Skill } from "../game.ts";
import { t } from "../strings.ts";
import type { Asking } from "./asking.ts";

/** The skills that were asked for. `children` stand beside the button that clears them. */
export function PickedSkills({ game, search, ask, children }: Asking & { children: ComponentChildren }): VNode | null {
  const { skills } = search.query;
  if (skills.length === 0) return null;
  const remove = (name: string): void => ask(({ skills }) => ({ skills: skills.filter((other) => other !== name) }));
  const stepper = (name: string, place: number): VNode => {
    const skill = game.skill(name);
    const levels: (Skill | undefined)[] = skill ? game.levels(skill.tree) : [];
    const level = levels.indexOf(skill);
    // Quick taps count from the latest search, which may be newer than the one on show.
    const step = (by: number) => (): void =>
      ask(({ skills }) => ({
        skills: skills.map((other) => {
          const now = levels.indexOf(game.skill(other));
          return (now >= 0 && levels[now + by]?.skill) || other;
        }),
      }));
    return (
      <Stepper
        key={place}
        name={skill?.tree ?? name}
        detail={skill?.tier ?? undefined}
        value={!skill ? "" : skill.tier ? t.pieceCount(skill.points) : `${skill.points}/${levels.at(-1)?.points}`}
        onLess={level > 0 ? step(-1) : undefined}
        onMore={skill && level < levels.length - 1 ? step(1) : undefined}
        onRemove={() => remove(name)}
      />
    );
  };
  const chip = (name: string, place: number): VNode => (
    <button
      key={place}
      type="button"
      class="primary removable"
      aria-label={t.remove(game.skillName(name))}
      onClick={() => remove(name)}
    >
      {game.skillName(name)}
    </button>
  );
  return (
    <>
      {game.hasLevels && <ul class="plain steppers">{skills.map(stepper)}</ul>}
      <div class="chips">
        {!game.hasLevels && skills.map(chip)}
        {children}
        <button type="button" class="quiet" onClick={() => ask({ skills: [] })}>
          {t.clear}
        </button>
      </div>
    </>
  );
}
