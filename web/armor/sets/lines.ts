// A set in words, for its card, for a comparison and for a forum.
import { signed } from "../../shell/numbers.ts";
import type { Game } from "../game.ts";
import type { Holder } from "../pkg/engine.js";
import { t } from "../strings.ts";
import type { ArmorSet, Charm } from "../types.ts";
import { ELEMENTS, HOLDERS, isPart } from "../words.ts";

/** A set with the charm that it cites. */
export interface Shown {
  set: ArmorSet;
  charm?: Charm | null;
}

/** A piece, the charm or the weapon, with what is set in it. */
export interface Line {
  holder: Holder;
  /** What can be pinned or excluded. */
  piece?: string;
  name: string;
  slots: string;
  decorations: string[];
  /** The decorations in words, and for sized slots the free ones. */
  content: string;
  /** False for a charm or a weapon that adds nothing. */
  matters: boolean;
}

/** A count in the older games. In the newer ones, each slot with its size. */
type Slots = number | { kind: string; size: number }[];

const sized = (slots: Exclude<Slots, number>, holder: Holder): string =>
  slots.map(({ kind, size }) => (kind === "weapon" && holder !== "weapon" ? t.weaponSlot(size) : size)).join("-");

/** Such as `●●○`, the filled slots before the free ones, or `3-1`. */
function drawn(slots: Slots, free: Slots, holder: Holder): string {
  if (typeof slots !== "number") return sized(slots, holder) || "–";
  const open = Math.min(Number(free), slots, 3);
  return "●".repeat(Math.min(slots, 3) - open) + "○".repeat(open) + "–".repeat(Math.max(0, 3 - slots));
}

export function charmSlots(charm: Charm): string {
  const { slots, weapon_slots = [] } = charm as { slots: number | number[]; weapon_slots?: number[] };
  if (typeof slots === "number") return drawn(slots, slots, "charm");
  return [...weapon_slots.map(t.weaponSlot), ...slots].join("-") || "–";
}

/** Such as `Might Gem 1 ×2, Edge Gem 1`. */
function counted(names: string[]): string {
  if (names.length < 2) return names[0] ?? "";
  const count = (name: string): number => names.filter((other) => other === name).length;
  return [...new Set(names)].map((name) => (count(name) > 1 ? `${name} ×${count(name)}` : name)).join(", ");
}

export function linesOf(game: Game, { set, charm }: Shown): Line[] {
  const forged = "forged_charm" in set ? set.forged_charm : null;
  return HOLDERS.map((holder) => {
    const piece = (isPart(holder) ? set[holder] : holder === "charm" ? forged : null) ?? undefined;
    const ownCharm = holder === "charm" && charm ? game.pointsLabel(charm.skills) : undefined;
    const slots: Slots = set.slots[holder] ?? [];
    const free: Slots = set.free[holder] ?? 0;
    const decorations = set.decorations[holder]?.map(game.gearName) ?? [];
    const spare = typeof free === "number" || free.length === 0 ? "" : t.freeSized(sized(free, holder));
    return {
      holder,
      piece,
      name: piece ? game.gearName(piece) : (ownCharm ?? (holder === "weapon" ? "" : t.anything)),
      slots: drawn(slots, free, holder),
      decorations,
      content: [counted(decorations), spare].filter(Boolean).join(" "),
      matters: isPart(holder) || Boolean(piece ?? ownCharm) || (typeof slots === "number" ? slots : slots.length) > 0,
    };
  });
}

export const resistancesOf = ({ resistances }: ArmorSet): string =>
  ELEMENTS.map((element) => `${t.elements[element]}\u00a0${signed(resistances[element] ?? 0)}`).join(" · ");

/** An active skill, with its parts if it is a compound one. */
export function skillLabel(game: Game, set: ArmorSet, skill: string): string {
  const parts = "compounds" in set ? set.compounds?.[skill] : undefined;
  return game.skillName(skill) + (parts ? ` (${parts.map(game.skillName).join(", ")})` : "");
}

export function plainText(game: Game, shown: Shown): string {
  const { set } = shown;
  const worn = linesOf(game, shown).filter(({ matters }) => matters);
  const lines = [
    ...worn.map(({ holder, name, slots, content }) => [`${t.holders[holder]}:`, name, `[${slots}]`, content]),
    [`${t.skills}:`, set.skills.map(({ skill }) => skillLabel(game, set, skill)).join(", ")],
    [`${t.defence}:`, String(set.defence), `(${t.forged} ${set.first_defence})`],
    set.damage ? [`${t.damage}:`, set.damage.toFixed(1)] : [],
    [`${t.resistances}:`, resistancesOf(set).replaceAll("\u00a0", " ")],
  ];
  return lines
    .map((words) => words.filter(Boolean).join(" "))
    .filter(Boolean)
    .join("\n");
}
