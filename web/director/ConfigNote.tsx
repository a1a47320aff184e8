import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { notifyError } from "../shell/notices.ts";
import { check } from "./config.ts";
import type { GameKind } from "./pkg/engine.js";
import { CURRENT, configShelf } from "./shelves.ts";
import { t } from "./strings.ts";

/** The game that the player's config is meant for. */
export function useOwnGame(): GameKind | undefined {
  const toml = configShelf.items?.get(CURRENT)?.toml;
  const [game, setGame] = useState<GameKind>();
  useEffect(() => {
    if (toml !== undefined) check(toml).then(({ game }) => setGame(game), notifyError);
  }, [toml]);
  return game;
}

/** Says which config is about to be used. */
export function ConfigNote({ isOwn }: { isOwn: boolean }): VNode {
  const hasDraft = configShelf.items?.get(CURRENT)?.draft !== undefined;
  return (
    <p class="small muted">
      {isOwn ? t.usesOwn : t.usesPreset} {hasDraft && <b>{t.editLeftOut}</b>}
    </p>
  );
}
