import type { Picked } from "../shell/files.ts";
import { report } from "../shell/worker.ts";
import { type Song, Songs } from "./pkg/engine.js";

const CHART_NAME = /\.(dsc|csfm|csv|cpk)$/i;

export interface Reading {
  songs: (Song & { file: string })[];
  errors: string[];
  /** Easy and Normal charts in a folder. */
  skipped: number;
}

const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

async function bytesOf({ path, file }: Picked): Promise<Uint8Array> {
  return new Uint8Array(await file.slice(0, Songs.bytesNeeded(path)).arrayBuffer());
}

/** Merges databases, the game's own before those that patch it. One that cannot be read only costs names. */
async function merged(databases: Picked[]): Promise<Songs> {
  const isPatch = ({ file }: Picked): number => Number(file.name.toLowerCase() !== "pv_db.txt");
  const songs = new Songs();
  for (const database of databases.toSorted((a, b) => isPatch(a) - isPatch(b))) {
    songs.add(await bytesOf(database).catch(() => new Uint8Array()));
  }
  return songs;
}

/** Reads the charts among some files. This runs in the worker. */
export async function readCharts(files: Picked[]): Promise<Reading> {
  const inFolder = ({ path }: Picked): boolean => path.includes("/");
  const databases = files.filter(({ path }) => Songs.isDatabase(path));
  const charts = files.filter((each) => !databases.includes(each) && (!inFolder(each) || CHART_NAME.test(each.path)));
  const all = await merged(databases);
  // Mods reuse song numbers, so the databases beside a script, or one folder up, have the last word.
  const near = new Map<string, Songs>();

  const reading: Reading = { songs: [], errors: [], skipped: 0 };
  for (const [index, chart] of charts.entries()) {
    const folder = folderOf(chart.path);
    const own =
      near.get(folder) ??
      (await merged(databases.filter(({ path }) => [folder, folderOf(folder)].includes(folderOf(path)))));
    near.set(folder, own);
    try {
      const song = (own.names(chart.path) ? own : all).read(chart.path, await bytesOf(chart));
      if (inFolder(chart) && song.grade && !song.difficulty) reading.skipped++;
      else reading.songs.push({ ...song, file: chart.file.name });
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError || !(error instanceof Error)) throw error;
      reading.errors.push(error instanceof DOMException ? `${chart.path}: ${error.message}` : error.message);
    }
    report({ fraction: index / charts.length });
  }
  for (const songs of [all, ...near.values()]) songs.free();
  return reading;
}
