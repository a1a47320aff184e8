import { type Chart, charts } from "./shelves.ts";
import { t } from "./strings.ts";

export const titleOf = (chart: Chart): string => chart.title ?? chart.file.replace(/\.[^.]*$/, "");

/** Such as `Extreme ★9.5 · 452 notes`. */
export function detailsOf({ grade, stars, notes }: Chart): string {
  return [[grade && t.grades[grade], stars && `★${stars}`].filter(Boolean).join(" "), t.notes(notes)]
    .filter(Boolean)
    .join(" · ");
}

/** Keeps charts, and gives their ids. One that is kept already keeps its id; no other is ever overwritten. */
export async function keepCharts(added: Chart[]): Promise<string[]> {
  const taken = new Map(await charts.load());
  const changes = added.map((chart): [string, Chart] => {
    let id = chart.file;
    for (let copy = 2; taken.has(id) && taken.get(id)?.csv !== chart.csv; copy++) id = `${chart.file} (${copy})`;
    taken.set(id, chart);
    return [id, chart];
  });
  if (changes.length > 0) await charts.change(changes);
  return changes.map(([id]) => id);
}
