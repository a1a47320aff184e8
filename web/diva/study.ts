import { FRAMES_PER_SECOND, inSeconds, toSeconds } from "./clock.ts";
import type { Decision, Difficulty, Hold, Judged, RatedPassage, Study as Studied } from "./pkg/engine.js";
import type { Dials, View } from "./shelves.ts";

/** What a route is sought or judged under. */
export interface Request {
  csv: string;
  difficulty: Difficulty;
  hands: View["hands"];
  scatter?: number;
  dials: Dials;
}

/** What the screen shows after a note. */
export type Moment = Judged & { time: number };

/** A route as the page shows it. All of its times are in seconds. */
export interface Study extends Studied {
  moments: Moment[];
  holds: Hold[];
  decisions: Decision[];
  duration: number;
}

export function passageInSeconds<T extends RatedPassage>(passage: T): T {
  const { from, to, decisions } = passage;
  return { ...passage, from: toSeconds(from), to: toSeconds(to), decisions: decisions.map(inSeconds) };
}

export function studyInSeconds(studied: Studied): Study {
  const { notes, holds, end_frame } = studied.replay;
  const passages = studied.passages.map(passageInSeconds);
  return {
    ...studied,
    passages,
    decisions: passages.flatMap((passage) => passage.decisions),
    moments: notes.map((judged) => ({ ...judged, time: toSeconds(judged.row.time) })),
    holds: holds.map((hold) => ({ ...hold, from: hold.from / FRAMES_PER_SECOND, to: hold.to / FRAMES_PER_SECOND })),
    duration: end_frame / FRAMES_PER_SECOND,
  };
}
