import { useLayoutEffect } from "preact/hooks";
import * as v from "valibot";
import { saveOnLeaving } from "../../shell/storage/leaving.ts";
import { SessionItem } from "../../shell/storage/session.ts";
import { type Playhead, SPEEDS } from "../timeline/playhead.ts";

const position = new SessionItem("diva-editor", 1, v.object({ time: v.number(), speed: v.picklist(SPEEDS) }));

/** Opens the editor at the time and the speed at which it was left. */
export function useKeptPosition(playhead: Playhead): void {
  useLayoutEffect(() => {
    const left = position.read();
    if (left) {
      playhead.setSpeed(left.speed);
      playhead.seek(left.time);
    }
    return saveOnLeaving(() => position.write({ time: playhead.time.peek(), speed: playhead.speed.peek() }));
  }, [playhead]);
}
