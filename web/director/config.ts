import { engine } from "./engines.ts";
import type { CheckedConfig, GameKind } from "./pkg/engine.js";
import { CURRENT, configShelf } from "./shelves.ts";

export const CONFIG_FILE = "director.toml";

export const check = (toml: string): Promise<CheckedConfig> =>
  engine.run((api) => api.readConfig(CONFIG_FILE, new TextEncoder().encode(toml)));

export const presetOf = (game: GameKind): Promise<string> => engine.run((api) => api.presetConfig(game));

/** The config that a game is played with: the player's own if it is meant for that game, and otherwise the preset. */
export async function configFor(game: GameKind): Promise<string> {
  const own = (await configShelf.load()).get(CURRENT)?.toml;
  return own !== undefined && (await check(own)).game === game ? own : presetOf(game);
}
