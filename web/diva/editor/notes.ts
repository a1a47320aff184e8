import { toSeconds, toUnits } from "../clock.ts";
import { BUTTONS, type Target } from "../glyphs.tsx";
import type { Note, Tempo } from "../shelves.ts";
import { nearest } from "../timeline/viewport.ts";

/** Taps closer than this are one chord, since no two fingers land at once. */
const CHORD_SECONDS = 0.04;

/** To the chart's resolution, so that equal times compare equal. */
export const tidy = (time: number): number => toSeconds(toUnits(time));

export const gridStep = ({ bpm, division }: Tempo): number => 60 / bpm / division;

export const inOrder = (notes: Note[]): Note[] => [...notes].sort((a, b) => a.time - b.time);

export const isEmpty = ({ press, left, right }: Note): boolean => !press && !left && !right;

function snapped(time: number, tempo: Tempo): number {
  const step = gridStep(tempo);
  return tidy(tempo.first_beat + Math.round((time - tempo.first_beat) / step) * step);
}

/**
 * Moves the notes to the grid, and counts those that stay because they would reach or pass a neighbour. A chain's pieces
 * lie closer than any grid, so they move by as much as its start does.
 */
export function snapAll(notes: Note[], tempo: Tempo): { notes: Note[]; stayed: number } {
  const placed: Note[] = [];
  let stayed = 0;
  while (placed.length < notes.length) {
    let end = placed.length + 1;
    while (notes[end]?.chain === "piece") end++;
    const group = notes.slice(placed.length, end);
    const start = group[0]?.time ?? 0;
    const moved = group.map((note) => ({ ...note, time: tidy(note.time + snapped(start, tempo) - start) }));
    const after = placed.at(-1)?.time ?? -1;
    const before = notes[end]?.time ?? Number.POSITIVE_INFINITY;
    const hasRoom = moved.every(({ time }) => time > after && time < before);
    placed.push(...(hasRoom ? moved : group));
    if (!hasRoom) stayed++;
  }
  return { notes: placed, stayed };
}

/** The buttons that are in `letters` but not in `without`, in the chart's order. */
export const buttons = (letters: string, without = ""): string =>
  BUTTONS.filter((button) => letters.includes(button) && !without.includes(button)).join("");

/** The note that a tap makes. It takes the time of a note that is already there. */
export function tapped(notes: Note[], target: Target, at: number, tempo: Tempo): Note {
  const time = tempo.snap ? snapped(at, tempo) : tidy(at);
  const reach = tempo.snap ? Math.min(CHORD_SECONDS, gridStep(tempo) / 2) : CHORD_SECONDS;
  return {
    time: nearest(notes, time, reach)?.time ?? time,
    press: buttons(target),
    hold: "",
    left: Number(target === "L"),
    right: Number(target === "R"),
    chain: null,
  };
}

/** The notes with a tap added, which joins the note that has its time. */
export function withTap(notes: Note[], tap: Note): Note[] {
  const there = notes.find(({ time }) => time === tap.time) ?? tap;
  const joined = {
    ...there,
    press: buttons(there.press + tap.press),
    left: Math.max(there.left, tap.left),
    right: Math.max(there.right, tap.right),
  };
  return inOrder([...notes.filter((note) => note !== there), joined]);
}
