import { Copy } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { decimal, signed } from "../../shell/numbers.ts";
import { Button } from "../../shell/ui/buttons.tsx";
import type { Game } from "../game.ts";
import type { Sort } from "../pkg/engine.js";
import { t } from "../strings.ts";
import type { ArmorSet, Query } from "../types.ts";
import { copy } from "./copy.ts";
import { type Line, linesOf, plainText, resistancesOf, type Shown, skillLabel } from "./lines.ts";

interface Props extends Shown {
  game: Game;
  /** Marks the pinned pieces, leaves out the skills that were asked for, and decides the heading. */
  query?: Query;
  /** Makes each piece a button. */
  onLine?(line: Line): void;
  /** Buttons for the heading. */
  children?: ComponentChildren;
}

/** The figure that sets are ranked by, with its name. */
export function merit(set: ArmorSet, sort?: Sort | null): [string, string] {
  if (sort === "damage" && set.damage) return [t.damage, set.damage.toFixed(1)];
  return sort === "forged" ? [t.forged, String(set.first_defence)] : [t.defence, String(set.defence)];
}

export function SetCard({ game, set, charm, query, onLine, children }: Props): VNode {
  const [open, setOpen] = useState(false);
  const wanted = query?.skills.map(game.skillName) ?? [];
  const skills = set.skills.filter(({ skill }) => !wanted.includes(game.skillName(skill)));
  const [figure, value] = merit(set, query?.sort);
  const others = [
    figure !== t.defence && `${t.defence} ${set.defence}`,
    figure !== t.damage && set.damage && `${t.damage} ${set.damage.toFixed(1)}`,
    set.free_slots > 0 && t.freeSlots(set.free_slots),
    set.to_forge && t.toForge(set.to_forge.length),
  ];
  const swaps = "swaps" in set && set.swaps?.length;
  const { holders } = t;
  const Row = onLine ? "button" : "div";

  return (
    <article class="card set-card">
      <header>
        <h3>
          <span>{figure}</span> {value}
        </h3>
        <small class="grow">{others.filter(Boolean).join(" · ")}</small>
        {children}
      </header>
      {linesOf(game, { set, charm }).map((line) => (
        <Row
          key={line.holder}
          hidden={!line.matters}
          class={`gear${query && line.holder in query.pin ? " pinned" : ""}${
            set.to_forge?.some((part) => part === line.holder) ? " lacking" : ""
          }`}
          disabled={onLine && !line.piece && line.decorations.length === 0}
          onClick={onLine && (() => onLine(line))}
        >
          <span class="holder">{holders[line.holder]}</span>
          <span class="slots">{line.slots}</span>
          <b>{line.name}</b>
          <small>{line.content}</small>
        </Row>
      ))}
      <p class="resistances small muted">{resistancesOf(set)}</p>
      {skills.length > 0 && (
        <p class="row">
          {skills.map(({ skill, points }, place) => (
            <span key={place} class={points < 0 ? "badge bad" : "badge"}>
              {skillLabel(game, set, skill)}
            </span>
          ))}
        </p>
      )}
      <details class="small" onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>{swaps ? `${t.details} · ${t.swapCount(swaps)}` : t.details}</summary>
        {open && <Details game={game} set={set} charm={charm} sort={query?.sort} />}
      </details>
    </article>
  );
}

function Details({ game, set, charm, sort }: Shown & { game: Game; sort?: Sort | null }): VNode {
  const gains = set.gains?.map(({ skill, damage }) => [
    game.skillName(skill),
    `${damage > 0 ? "+" : ""}${decimal(damage, 1)}`,
  ]);
  const swaps = ("swaps" in set ? set.swaps : [])?.map(({ part, piece, defence, first_defence }) => [
    `${t.holders[part]}: ${piece ? game.gearName(piece) : t.anything}`,
    sort === "forged" ? first_defence : defence,
  ]);
  const totals = Object.entries(set.points).sort((one, other) => other[1] - one[1]);
  const materials = Object.entries(("materials" in set && set.materials) || {});
  const lists = [
    [t.gains, gains ?? []],
    [t.swaps, swaps ?? []],
    [game.hasLevels ? t.levelTotals : t.points, totals.map(([tree, sum]) => [game.treeName(tree), signed(sum)])],
    [t.materials, materials.map(([name, count]) => [game.gearName(name), count ? `×${count}` : ""])],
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
      <div class="row">
        <p class="grow muted">{t.asForged(set.first_defence)}</p>
        <Button icon={Copy} onClick={() => copy(plainText(game, { set, charm }), t.setCopied)}>
          {t.copySet}
        </Button>
      </div>
    </div>
  );
}
