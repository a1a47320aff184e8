import { language } from "../shell/preferences.ts";
import { type Chart, charts } from "./shelves.ts";
import { t } from "./strings.ts";

/** The title in the page's language, or else the file's name. */
export function titleOf({ title, original_title, file }: Chart): string {
  return (language.value === "ja" && original_title) || title || file.replace(/\.[^.]*$/, "");
}

/** Such as `Extreme ★9.5 · 452 notes`. */
export function detailsOf({ grade, stars, notes }: Chart): string {
  return [[grade && t.grades[grade], stars && `★${stars}`].filter(Boolean).join(" "), t.notes(notes)]
    .filter(Boolean)
    .join(" · ");
}

/**
 * Keeps charts, and gives their ids. One that is kept already keeps its id, and so does a draft's earlier version,
 * which it replaces. No other is ever overwritten.
 */
export async function keepCharts(added: Chart[]): Promise<string[]> {
  const taken = new Map(await charts.load());
  const changes = added.map((chart): [string, Chart] => {
    const earlier = chart.draft === undefined ? undefined : [...taken].find(([, kept]) => kept.draft === chart.draft);
    if (earlier) return [earlier[0], chart];
    const isOther = (kept: Chart | undefined): boolean =>
      kept !== undefined && (kept.csv !== chart.csv || kept.draft !== chart.draft);
    let id = chart.file;
    for (let copy = 2; isOther(taken.get(id)); copy++) id = `${chart.file} (${copy})`;
    taken.set(id, chart);
    return [id, chart];
  });
  if (changes.length > 0) await charts.change(changes);
  return changes.map(([id]) => id);
}
