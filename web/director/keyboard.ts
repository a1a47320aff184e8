import { useCallback, useEffect, useMemo } from "preact/hooks";
import { useShortcuts } from "../shell/ui/keys.ts";
import { openDialogs } from "../shell/ui/status.tsx";
import type { Tile } from "./paint.ts";
import type { Run } from "./run.ts";

/** By the key's place, so that any layout and any input method will do. */
const HEADINGS: Record<string, Tile> = {
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
};

/** Lets the keys drive a campaign while the component is on the page. */
export function useKeyboard(run: Run): void {
  // A press that is over before the next step still counts for that step.
  const keys = useMemo(() => ({ held: new Set<string>(), pressed: new Set<string>(), shift: false }), []);

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const release = (event: KeyboardEvent): void => {
      keys.held.delete(event.code);
      keys.shift = event.shiftKey;
    };
    addEventListener("keyup", release, { signal });
    addEventListener("blur", () => keys.held.clear(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden && run.pause(), { signal });
    addEventListener("pagehide", () => run.pause(), { signal });
    // Behind a dialog the player cannot steer, and the raid's saves would write over a backup that is being restored.
    const unsubscribe = openDialogs.subscribe((count) => count > 0 && run.pause());
    run.steer = () => {
      const codes = [...new Set([...keys.held, ...keys.pressed])];
      const along = (axis: 0 | 1): number => codes.reduce((sum, code) => sum + (HEADINGS[code]?.[axis] ?? 0), 0);
      keys.pressed.clear();
      return { heading: [along(0), along(1)], gait: keys.shift && codes.length > 0 ? "sprint" : undefined };
    };
    return () => {
      listening.abort();
      unsubscribe();
      run.pause();
    };
  }, [run, keys]);

  const press = ({ code, shiftKey, repeat }: KeyboardEvent): boolean => {
    keys.shift = shiftKey;
    if (!run.canPlay || (run.seat !== "play" && code !== "Space")) return false;
    if (repeat) return code === "Space" || code in HEADINGS;
    if (code in HEADINGS) {
      keys.held.add(code);
      keys.pressed.add(code);
      run.play();
    } else if (code === "Space") run.toggle();
    else if (code === "KeyE") run.aim("loot");
    else if (code === "KeyX") run.aim("exit");
    else if (code === "KeyC") run.gait.value = run.gait.peek() === "crouch" ? "walk" : "crouch";
    else return false;
    return true;
  };
  useShortcuts(useCallback(press, [run, keys]));
}
