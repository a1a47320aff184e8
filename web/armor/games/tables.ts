import type { Published } from "../pkg/engine.js";
import { keptTables } from "../shelves.ts";
import { t } from "../strings.ts";

export const SAMPLE = "sample";

/** Where a game's tables are to be had. */
export interface Tables {
  game: string;
  /** Changes whenever the tables do. */
  key: string;
  /** Nothing for the sample, which is in the engine. */
  zip(): Promise<Uint8Array | undefined>;
}

/** What `cargo xtask site --armor-data` packed. */
const packed = import.meta.glob<string>("../tables/*", { query: "?url", import: "default", eager: true });

export const builtIn = (game: string): string | undefined => packed[`../tables/${game}.zip`];
export const licenceOf = (game: string): string | undefined => packed[`../tables/${game}.txt`];

async function fetchZip(url: string): Promise<Uint8Array> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error(`${url}: ${t.notFetched}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** The player's own tables of a game, or else the site's. */
export function tablesOf(game: string): Tables | undefined {
  if (game === SAMPLE) return { game, key: SAMPLE, zip: async () => undefined };
  const [kept, url] = [keptTables.items?.get(game), builtIn(game)];
  if (kept) return { game, key: `${game} ${kept.added}`, zip: async () => kept.zip };
  return url ? { game, key: url, zip: () => fetchZip(url) } : undefined;
}

export function titleOf(game: string, published: Published[]): string {
  return game === SAMPLE ? t.sampleGame : (published.find((each) => each.game === game)?.title ?? game);
}
