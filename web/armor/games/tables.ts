import { language } from "../../shell/preferences.ts";
import type { Published } from "../pkg/engine.js";
import { keptTables } from "../shelves.ts";
import { t } from "../strings.ts";
import { isSample, SAMPLE } from "../words.ts";

/** Where a game's tables are to be had. */
export interface Tables {
  game: string;
  /** Changes whenever the tables do. */
  key: string;
  /** A zip, or the name of a sample game, which is in the engine. */
  content(): Promise<Uint8Array | string>;
}

/** What `cargo xtask site --armor-data` packed. */
const packed = import.meta.glob<string>("../tables/*", { query: "?url", import: "default", eager: true });

export const builtIn = (game: string): string | undefined => packed[`../tables/${game}.zip`];
export const licenceOf = (game: string): string | undefined => packed[`../tables/${game}.txt`];

async function fetchZip(url: string): Promise<Uint8Array> {
  const noConnection = (): never => {
    throw new Error(`${url}: ${t.noConnection}`);
  };
  const response = await fetch(url).catch(noConnection);
  if (!response.ok) throw new Error(`${url}: ${t.notFetched} (${response.status})`);
  return new Uint8Array(await response.arrayBuffer().catch(noConnection));
}

/** The player's own tables of a game, or else the site's. */
export function tablesOf(game: string): Tables | undefined {
  if (isSample(game)) return { game, key: game, content: async () => game };
  const kept = keptTables.items?.get(game);
  if (kept) return { game, key: `${game} ${kept.added}`, content: async () => kept.zip };
  const url = builtIn(game);
  return url ? { game, key: url, content: () => fetchZip(url) } : undefined;
}

export function titleOf(game: string, published: Published[]): string {
  if (isSample(game)) return game === SAMPLE ? t.sampleGame : t.levelsSampleGame;
  const source = published.find((each) => each.game === game);
  if (source) return language.value === "ja" ? source.japanese_title : source.title;
  return keptTables.items?.get(game)?.title ?? game;
}

/** Such as `4 Ultimate` or `MH4G`, for where all the games stand side by side. */
export const shortTitle = (title: string): string =>
  /\((.+)\)$/.exec(title)?.[1] ?? title.replace(/^(Monster Hunter|モンスターハンター)[:：]? ?/, "");
