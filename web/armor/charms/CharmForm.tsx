import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { notifyError } from "../../shell/notices.ts";
import { Button } from "../../shell/ui/buttons.tsx";
import { askEngine } from "../engine.ts";
import { NameField } from "../fields/NameField.tsx";
import { SlotsField } from "../fields/SlotsField.tsx";
import type { Game } from "../game.ts";
import { t } from "../strings.ts";
import type { Charm } from "../types.ts";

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
  const { skills, ...initialSlots } = charm ?? game.blankCharm;
  const initialLines = Array.from(
    { length: Math.max(game.charmLines, Object.keys(skills).length) },
    (_, place): Line => {
      const [tree = "", points = ""] = Object.entries(skills)[place] ?? [];
      return { tree: game.treeName(tree), points: String(points) };
    },
  );
  const [slots, setSlots] = useState(initialSlots);
  const [lines, setLines] = useState(initialLines);
  const form = useRef<HTMLFormElement>(null);
  const focus = (selector: string, place: number): void =>
    form.current?.querySelectorAll<HTMLElement>(selector)[place]?.focus();
  const set = (place: number, part: Partial<Line>): void =>
    setLines((before) => before.map((line, index) => (index === place ? { ...line, ...part } : line)));

  /** A name that can mean only one tree is written out. Any other is kept as typed, and flagged in the list. */
  const typedCharm = async (filled: Line[]): Promise<Charm> => {
    const skills = new Map<string, number>();
    for (const { tree, points } of filled) {
      const name = (await askEngine(game.tables, (api) => api.readTree(tree, game.language))) ?? tree.trim();
      skills.set(name, (skills.get(name) ?? 0) + Number(points));
    }
    return { ...slots, skills: Object.fromEntries(skills) } as Charm;
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    const filled = lines.filter(({ tree }) => tree.trim());
    if (filled.length > 0 || Object.values(slots).flat().some(Boolean)) typedCharm(filled).then(onSubmit, notifyError);
    if (charm) return;
    // With the slots gone too, a second press adds nothing.
    setSlots(initialSlots);
    setLines(initialLines);
    focus("[role=combobox]", 0);
  };

  return (
    <form ref={form} class="charm-form" aria-label={charm ? t.editCharm : t.addCharm} onSubmit={submit}>
      {lines.map(({ tree, points }, place) => (
        <div key={place} class="line">
          <NameField
            label={t.tree(place + 1)}
            find={game.findTrees}
            value={tree}
            onInput={(text) => set(place, { tree: text })}
            onPick={(name) => {
              set(place, { tree: name });
              focus("[type=number]", place);
            }}
          />
          <label class="field">
            <span>{(game.hasLevels ? t.level : t.treePoints)(place + 1)}</span>
            <input
              type="number"
              min={game.hasLevels ? 1 : -99}
              max={99}
              required={tree.trim() !== ""}
              value={points}
              onInput={(event) => set(place, { points: event.currentTarget.value })}
            />
          </label>
        </div>
      ))}
      {game.hasSlotKinds && "weapon_slots" in slots && (
        <div class="line">
          <SlotsField
            label={t.weaponSlots}
            largest={3}
            value={slots.weapon_slots}
            onChange={(weapon_slots) => setSlots({ ...slots, weapon_slots })}
          />
        </div>
      )}
      <div class="line">
        <SlotsField
          label={t.charmSlots}
          value={slots.slots}
          onChange={(value) => setSlots({ ...slots, slots: value } as typeof slots)}
        />
        <Button type="submit" class="primary">
          {charm ? t.done : t.add}
        </Button>
      </div>
      {children}
    </form>
  );
}
