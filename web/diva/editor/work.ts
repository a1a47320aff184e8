import { effect, signal } from "@preact/signals";
import { drafts, type Work } from "../shelves.ts";

const DRAFT = "current";
const MOST_STEPS = 200;

export const BLANK: Work = {
  title: "",
  difficulty: "extreme",
  notes: [],
  tempo: { bpm: 120, first_beat: 0, division: 2, snap: false },
  video_start: 0,
  lag: 0,
};

export const past = signal<Work[]>([]);
export const future = signal<Work[]>([]);

export const currentWork = (): Work => drafts.items?.get(DRAFT) ?? BLANK;

/** The draft as this tab last left it. */
let written: Work | undefined;

function write(work: Work): void {
  written = work;
  drafts.put(DRAFT, work);
}

// Each step holds a whole draft, so going back to one would drop all that another tab or a restore has changed since.
effect(() => {
  if (currentWork() === written) return;
  past.value = [];
  future.value = [];
});

export const newDraftId = (): string => `${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;

/** Changes the draft and saves it. A change that only completes the one before is no step of its own to undo. */
export function edit(change: Partial<Work>, { completes = false } = {}): void {
  if (!completes) past.value = [...past.value, currentWork()].slice(-MOST_STEPS);
  future.value = [];
  write({ ...currentWork(), id: currentWork().id ?? newDraftId(), ...change });
}

function travel(from: typeof past, to: typeof past): void {
  const work = from.value.at(-1);
  if (!work) return;
  from.value = from.value.slice(0, -1);
  to.value = [...to.value, currentWork()];
  write(work);
}

export const undo = (): void => travel(past, future);
export const redo = (): void => travel(future, past);
