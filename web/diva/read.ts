import type { Picked } from "../shell/files.ts";
import type { InputError } from "../shell/wording.ts";
import { report } from "../shell/worker.ts";
import { type Entry, Songs } from "./pkg/engine.js";

const CHART_NAME = /\.(dsc|csfm|csv|cpk)$/i;

export interface Reading {
  charts: (Entry & { file: string })[];
  errors: InputError[];
  /** Easy and Normal charts in a folder. */
  skipped: number;
}

async function bytesOf({ path, file }: Picked): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.slice(0, Songs.bytesNeeded(path)).arrayBuffer());
  } catch (error) {
    throw {
      file: path,
      place: "whole",
      code: "diva_unreadable",
      values: {},
      cause: String(error),
    } satisfies InputError;
  }
}

/** Reads the charts among some files. This runs in the worker. */
export async function readCharts(files: Picked[]): Promise<Reading> {
  const inFolder = ({ path }: Picked): boolean => path.includes("/");
  const databases = files.filter(({ path }) => Songs.isDatabase(path));
  const charts = files.filter((each) => !databases.includes(each) && (!inFolder(each) || CHART_NAME.test(each.path)));
  const songs = new Songs();
  const reading: Reading = { charts: [], errors: [], skipped: 0 };
  const refuse = (file: Picked, thrown: unknown): void => {
    if (thrown instanceof Error) throw thrown;
    const error = thrown as InputError;
    if (inFolder(file) && error.code === "diva_grade") reading.skipped++;
    else reading.errors.push(error);
  };
  for (const database of databases) {
    try {
      songs.add(database.path, await bytesOf(database));
    } catch (thrown) {
      refuse(database, thrown);
    }
  }
  for (const [index, chart] of charts.entries()) {
    try {
      reading.charts.push({ ...songs.read(chart.path, await bytesOf(chart)), file: chart.file.name });
    } catch (thrown) {
      refuse(chart, thrown);
    }
    report({ fraction: index / charts.length });
  }
  songs.free();
  return reading;
}
