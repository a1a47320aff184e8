import type { ComponentChildren, VNode } from "preact";
import { t } from "../strings.ts";
import type { Asking } from "./asking.ts";

/** The skills that were asked for. `children` stand beside the button that clears them. */
export function PickedSkills({ game, search, ask, children }: Asking & { children: ComponentChildren }): VNode | null {
  const { skills } = search.query;
  if (skills.length === 0) return null;
  const remove = (name: string): void => ask(({ skills }) => ({ skills: skills.filter((other) => other !== name) }));
  return (
    <div class="chips">
      {skills.map((name, place) => (
        <button
          key={place}
          type="button"
          class="primary removable"
          aria-label={t.remove(game.skillName(name))}
          onClick={() => remove(name)}
        >
          {game.skillName(name)}
        </button>
      ))}
      {children}
      <button type="button" class="quiet" onClick={() => ask({ skills: [] })}>
        {t.clear}
      </button>
    </div>
  );
}
