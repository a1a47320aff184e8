import type { VNode } from "preact";
import { signed } from "../../shell/numbers.ts";
import { Dialog } from "../../shell/ui/Dialog.tsx";
import type { Game } from "../game.ts";
import type { SavedSet } from "../shelves.ts";
import { t } from "../strings.ts";
import { ELEMENTS } from "../words.ts";
import { linesOf } from "./lines.ts";

/** A set as rows of a heading and a cell. */
function cellsOf(game: Game, saved: SavedSet): Map<string, string> {
  const { set } = saved;
  const worn = linesOf(game, saved).filter(({ matters }) => matters);
  const rows: [string, string][] = [
    [t.defence, String(set.defence)],
    [t.forged, String(set.first_defence)],
    [t.damage, set.damage?.toFixed(1) ?? ""],
    [t.freeSlotsHeading, String(set.free_slots)],
    ...worn.map(({ holder, name, slots, content }): [string, string] => [
      t.holders[holder],
      `${name} ${slots}\n${content}`.trim(),
    ]),
    ...ELEMENTS.map((element): [string, string] => [t.elements[element], signed(set.resistances[element] ?? 0)]),
    // The space keeps a tree apart from a figure of the same name.
    ...set.skills.map(({ skill }): [string, string] => [`${game.skill(skill)?.tree ?? skill} `, game.skillName(skill)]),
  ];
  return new Map(rows.filter(([, cell]) => cell));
}

/** Two saved sets side by side, with the rows that differ marked. */
export function Comparison({ game, pair, onClose }: { game: Game; pair: SavedSet[]; onClose(): void }): VNode {
  const columns = pair.map((saved) => cellsOf(game, saved));
  const headings = [...new Set(columns.flatMap((cells) => [...cells.keys()]))];
  return (
    <Dialog title={t.comparison} onClose={onClose}>
      <table class="comparison small">
        <thead>
          <tr>
            <td />
            {pair.map(({ name }, place) => (
              <th key={place} scope="col" translate={false}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {headings.map((heading) => {
            const cells = columns.map((column) => column.get(heading) ?? "–");
            return (
              <tr key={heading} class={cells[0] === cells[1] ? "muted" : "differs"}>
                <th scope="row">{heading}</th>
                {cells.map((cell, place) => (
                  <td key={place}>{cell}</td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </Dialog>
  );
}
