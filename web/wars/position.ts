import * as v from "valibot";
import { SessionItem } from "../shell/storage/session.ts";
import { aim, camera } from "./camera.ts";
import { hiddenLayers } from "./layers.ts";
import { type Screening, SPEEDS, speed } from "./screening.ts";

const Side = v.picklist<number[]>([0, 1]);
const Position = v.object({
  /** The game as the address names it. */
  game: v.string(),
  tick: v.number(),
  playing: v.boolean(),
  speed: v.picklist(SPEEDS),
  eye: v.optional(Side),
  mind: Side,
  camera: v.object({ x: v.number(), y: v.number(), zoom: v.pipe(v.number(), v.minValue(1)) }),
  hidden: v.array(v.string()),
});

const position = new SessionItem("wars-position", 1, Position);

/** Notes where a game is being watched, and how. */
export function savePosition(game: string, screening: Screening): void {
  position.write({
    game,
    tick: screening.playhead.peek(),
    playing: screening.playing.peek(),
    speed: speed.peek(),
    eye: screening.eye.peek(),
    mind: screening.mind.peek(),
    camera: camera.peek(),
    hidden: [...hiddenLayers.peek()],
  });
}

/** Goes back to where a game was left, if it was the last one watched. A tick that the address names comes first. */
export function restorePosition(game: string, screening: Screening, namedTick: number | undefined): void {
  const left = position.read();
  if (left?.game !== game) return;
  speed.value = left.speed;
  hiddenLayers.value = new Set(left.hidden);
  aim(left.camera.x, left.camera.y, left.camera.zoom);
  screening.seeThrough(left.eye);
  screening.explain(left.mind);
  screening.pause();
  screening.seek(namedTick ?? left.tick);
  if (left.playing && namedTick === undefined) screening.play();
}
