import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { loosely } from "../../shell/translate.ts";
import { Button } from "../../shell/ui/buttons.tsx";
import { Segmented } from "../../shell/ui/fields.tsx";
import type { Game } from "../game.ts";
import { matching, NameField } from "../NameField.tsx";
import type { Charm } from "../pkg/engine.js";
import { upTo } from "../search/Filters.tsx";
import { t } from "../strings.ts";

interface Props {
  game: Game;
  /** The charm to edit. With none, the form adds one charm after another. */
  charm?: Charm;
  onSubmit(charm: Charm): void;
  /** Further buttons. */
  children?: ComponentChildren;
}

interface Line {
  tree: string;
  points: string;
}

export function CharmForm({ game, charm, onSubmit, children }: Props): VNode {
  const initial = (): Line[] =>
    [0, 1].map((place) => {
      const [tree = "", points = ""] = charm?.skills[place] ?? [];
      return { tree: game.treeName(tree), points: String(points) };
    });
  const [slots, setSlots] = useState(charm?.slots ?? 0);
  const [lines, setLines] = useState(initial);
  const form = useRef<HTMLFormElement>(null);
  const focus = (selector: string, place: number): void =>
    form.current?.querySelectorAll<HTMLElement>(selector)[place]?.focus();
  const set = (place: number, part: Partial<Line>): void =>
    setLines((before) => before.map((line, index) => (index === place ? { ...line, ...part } : line)));

  /** A name that can mean only one tree is written out. Any other is kept as typed, and flagged in the list. */
  const completed = (typed: string): string => {
    const [first, second] = matching(game.charmTrees, typed);
    return first && (!second || loosely(first) === loosely(typed)) ? first : typed.trim();
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    const skills = lines
      .filter(({ tree }) => tree.trim())
      .map(({ tree, points }): [string, number] => [completed(tree), Number(points)]);
    if (skills.length > 0 || slots > 0) onSubmit({ slots, skills });
    if (charm) return;
    setLines(initial);
    focus("[role=combobox]", 0);
  };

  return (
    <form ref={form} class="charm-form" aria-label={charm ? t.editCharm : t.addCharm} onSubmit={submit}>
      {lines.map(({ tree, points }, place) => (
        <div key={place} class="line">
          <NameField
            label={t.tree(place + 1)}
            names={game.charmTrees}
            value={tree}
            onInput={(text) => set(place, { tree: text })}
            onPick={(name) => {
              set(place, { tree: name });
              focus("[type=number]", place);
            }}
          />
          <label class="field">
            <span>{t.treePoints(place + 1)}</span>
            <input
              type="number"
              min={-99}
              max={99}
              required={tree.trim() !== ""}
              value={points}
              onInput={(event) => set(place, { points: event.currentTarget.value })}
            />
          </label>
        </div>
      ))}
      <div class="line">
        <Segmented
          label={t.charmSlots}
          choices={upTo(3)}
          value={String(slots)}
          onChange={(count) => setSlots(Number(count))}
        />
        <Button type="submit" class="primary">
          {charm ? t.done : t.add}
        </Button>
      </div>
      {children}
    </form>
  );
}
