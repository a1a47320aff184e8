import { language } from "../shell/preferences.ts";
import { quickEngine } from "./engine.ts";
import { type Chart, charts, sheets } from "./shelves.ts";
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

/** Has the player's route name its notes by their times alone, since a correction of the chart may renumber them. */
async function dropNoteNumbers(id: string): Promise<void> {
  const sheet = (await sheets.load()).get(id);
  if (sheet) sheets.put(id, await quickEngine.run((api) => api.withoutNoteNumbers(sheet)));
}

/**
 * Keeps charts, and gives their ids. One that is kept already keeps its id and what it is scored as. A draft replaces its
 * earlier version. No other is ever overwritten.
 */
export async function keepCharts(added: Chart[]): Promise<string[]> {
  const taken = new Map(await charts.load());
  const corrected: string[] = [];
  const changes = added.map((chart): [string, Chart] => {
    const isEarlier = ({ draft, file, csv }: Chart): boolean =>
      draft === chart.draft && (draft !== undefined || (file === chart.file && csv === chart.csv));
    for (const [id, kept] of taken) {
      if (!isEarlier(kept)) continue;
      if (kept.csv === chart.csv) return [id, { ...chart, difficulty: kept.difficulty }];
      corrected.push(id);
      return [id, chart];
    }
    let id = chart.file;
    for (let copy = 2; taken.has(id); copy++) id = `${chart.file} (${copy})`;
    taken.set(id, chart);
    return [id, chart];
  });
  // A route that goes by times fits both versions of its chart, so it is stored first.
  await Promise.all(corrected.map(dropNoteNumbers));
  if (changes.length > 0) await charts.change(changes);
  return changes.map(([id]) => id);
}
