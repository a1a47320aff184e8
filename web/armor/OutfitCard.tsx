import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { signed } from "../shell/translate.ts";
import type { Game } from "./game.ts";
import type { Gear, Outfit, Query } from "./pkg/engine.js";
import { t } from "./strings.ts";
import { isPart } from "./words.ts";

interface Props {
  game: Game;
  outfit: Outfit;
  /** Marks the pinned pieces, and leaves out the skills that were asked for. */
  query?: Query;
  /** Makes each piece a button. */
  onGear?(gear: Gear): void;
  /** Buttons for the heading. */
  children: ComponentChildren;
}

/** Such as `●●○`: the filled slots, then the free ones. */
export function Slots({ slots, free = slots }: { slots: number; free?: number }): VNode {
  return (
    <span class="slots" role="img" aria-label={free === slots ? t.slots(slots) : t.slotsUsed(slots, free)}>
      {"●".repeat(Math.max(0, slots - free)) + "○".repeat(Math.min(free, 3)) + "–".repeat(Math.max(0, 3 - slots))}
    </span>
  );
}

/** Such as `Might Gem 1 ×2, Edge Gem 1`. */
function counted(names: string[]): string {
  if (names.length < 2) return names[0] ?? "";
  const count = (name: string): number => names.filter((other) => other === name).length;
  return [...new Set(names)].map((name) => (count(name) > 1 ? `${name} ×${count(name)}` : name)).join(", ");
}

export function OutfitCard({ game, outfit, query, onGear, children }: Props): VNode {
  const [open, setOpen] = useState(false);
  const wanted = query?.skills.map(game.skillName) ?? [];
  const skills = outfit.skills.filter(([skill]) => !wanted.includes(game.skillName(skill)));
  const { holders } = t;
  const Row = onGear ? "button" : "div";
  const nameOf = ({ holder, piece }: Gear): string => {
    if (holder === "charm" && outfit.charm) return game.charmLabel(outfit.charm);
    return piece ? game.gearName(piece) : holder === "weapon" ? "" : t.anything;
  };
  const matters = ({ holder, slots }: Gear): boolean =>
    isPart(holder) || slots > 0 || (holder === "charm" && outfit.charm !== null);

  return (
    <article class="card outfit">
      <header>
        <h3>
          <span>{t.defence}</span> {outfit.defence}
        </h3>
        {outfit.free_slots > 0 && <span class="badge good">{t.freeSlots(outfit.free_slots)}</span>}
        {children}
      </header>
      {outfit.gear.map((gear) => (
        <Row
          key={gear.holder}
          hidden={!matters(gear)}
          class={query && gear.holder in query.pin ? "gear pinned" : "gear"}
          disabled={onGear && !gear.piece && gear.decorations.length === 0}
          onClick={onGear && (() => onGear(gear))}
        >
          <span class="holder">{holders[gear.holder]}</span>
          <Slots slots={gear.slots} free={gear.free} />
          <b>{nameOf(gear)}</b>
          <small>{counted(gear.decorations.map(game.gearName))}</small>
        </Row>
      ))}
      <p class="resistances small muted">
        {outfit.resistances.map(([element, sum]) => `${t.elements[element]}\u00a0${signed(sum)}`).join(" · ")}
      </p>
      {skills.length > 0 && (
        <p class="row">
          {skills.map(([skill, points], place) => (
            <span key={place} class={points < 0 ? "badge bad" : "badge"}>
              {game.skillName(skill)}
            </span>
          ))}
        </p>
      )}
      <details class="small" onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>{outfit.swaps.length > 0 ? `${t.details} · ${t.swapCount(outfit.swaps.length)}` : t.details}</summary>
        {open && <Details game={game} outfit={outfit} />}
      </details>
    </article>
  );
}

function Details({ game, outfit }: Pick<Props, "game" | "outfit">): VNode {
  const swaps = outfit.swaps.map(({ part, piece, defence }) => [
    `${t.holders[part]}: ${piece ? game.gearName(piece) : t.anything}`,
    defence,
  ]);
  const points = outfit.points.toSorted((a, b) => b[1] - a[1]).map(([tree, sum]) => [game.treeName(tree), signed(sum)]);
  const materials = outfit.materials.map(([name, count]) => [name, count ? `×${count}` : ""]);
  const lists = [
    [t.swaps, swaps],
    [t.points, points],
    [t.materials, materials],
  ] as const;
  return (
    <div class="stack">
      {lists
        .filter(([, rows]) => rows.length > 0)
        .map(([title, rows]) => (
          <div key={title}>
            <h4>{title}</h4>
            <ul class="plain tally">
              {rows.map(([name, value]) => (
                <li key={name}>
                  {name} <b>{value}</b>
                </li>
              ))}
            </ul>
          </div>
        ))}
      <p class="muted">{t.asForged(outfit.first_defence)}</p>
    </div>
  );
}
