import { BUTTONS, type Target } from "../glyphs.tsx";
import type { Note } from "../pkg/engine.js";
import type { Tempo } from "../shelves.ts";
import { indexFrom } from "../timeline/viewport.ts";

/** Taps closer than this are one chord, since no two fingers land at once. */
const CHORD_SECONDS = 0.04;

/** To the chart's resolution, so that equal times compare equal. */
export const tidy = (time: number): number => Math.max(0, Math.round(time * 1e5) / 1e5);

export const gridStep = ({ bpm, division }: Tempo): number => 60 / bpm / division;

export function snapped(time: number, tempo: Tempo): number {
  const step = gridStep(tempo);
  return tidy(tempo.first_beat + Math.round((time - tempo.first_beat) / step) * step);
}

/** The buttons that are in `letters` but not in `without`, in the chart's order. */
export const buttons = (letters: string, without = ""): string =>
  BUTTONS.filter((button) => letters.includes(button) && !without.includes(button)).join("");

export function nearest(notes: Note[], time: number, reach: number): Note | undefined {
  const index = indexFrom(notes, time);
  const distance = (note: Note): number => Math.abs(note.time - time);
  const near = notes.slice(Math.max(0, index - 1), index + 1).filter((note) => distance(note) <= reach);
  return near.sort((a, b) => distance(a) - distance(b))[0];
}

/** The notes in order, with those on one moment made one. */
export function merged(notes: Note[]): Note[] {
  const byTime = new Map<number, Note>();
  for (const note of notes) {
    const other = byTime.get(note.time) ?? note;
    byTime.set(note.time, {
      time: note.time,
      press: buttons(note.press + other.press),
      hold: buttons(note.hold + other.hold),
      left: Math.max(note.left, other.left),
      right: Math.max(note.right, other.right),
      chain: other.chain ?? note.chain,
    });
  }
  return [...byTime.values()].sort((a, b) => a.time - b.time);
}

/** The note that a tap makes. It joins a note that is already there. */
export function tapped(notes: Note[], target: Target, at: number, tempo: Tempo): Note {
  const time = tempo.snap ? snapped(at, tempo) : tidy(at);
  const reach = tempo.snap ? Math.min(CHORD_SECONDS, gridStep(tempo) / 2) : CHORD_SECONDS;
  const [left, right] = [Number(target === "L"), Number(target === "R")];
  return {
    time: nearest(notes, time, reach)?.time ?? time,
    press: buttons(target),
    hold: "",
    left,
    right,
    chain: null,
  };
}
