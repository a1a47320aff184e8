import { signal } from "@preact/signals";
import { notifyError } from "../../shell/notices.ts";
import { toSeconds } from "../clock.ts";
import { quickEngine } from "../engine.ts";
import type { Target } from "../glyphs.tsx";
import type { Attempt, Judgement, KeyEvent } from "../pkg/engine.js";
import type { Answer } from "../useRoutes.ts";

/** No press further than this from a note can count for it. */
const REACH_SECONDS = 0.15;

/** Notes what the player presses while the song plays, and has the engine score it. */
export class Recorder {
  /** How the last stretch that was played went. */
  readonly attempt = signal<Attempt | undefined>(undefined);
  /** The verdict on the latest press. */
  readonly verdict = signal<Judgement | undefined>(undefined);
  readonly #answer: Answer;
  #stretch?: { from: number; to: number; events: KeyEvent[] };

  constructor(answer: Answer) {
    this.#answer = answer;
  }

  /** Starts on the notes from `from` to `to`. */
  begin(from: number, to: number): void {
    this.#stretch = { from, to, events: [] };
    this.verdict.value = undefined;
  }

  note(target: Target, time: number, is_down: boolean): void {
    const stretch = this.#stretch;
    // The model takes every slide to be COOL.
    if (!stretch || target === "L" || target === "R") return;
    stretch.events.push({ time: Math.max(time, stretch.events.at(-1)?.time ?? 0), buttons: target, is_down });
    if (!is_down) return;
    this.#score({ ...stretch, to: Math.min(stretch.to, time + REACH_SECONDS) }, ({ notes }) => {
      const isNear = ({ row }: (typeof notes)[number]): boolean => Math.abs(toSeconds(row.time) - time) < REACH_SECONDS;
      this.verdict.value = notes.findLast((note) => isNear(note) && note.judgement !== "worst")?.judgement;
    });
  }

  /** Scores the notes that have gone by, unless the player only watched. */
  end(time: number): void {
    const stretch = this.#stretch;
    this.#stretch = undefined;
    if (!stretch?.events.some(({ is_down }) => is_down)) return;
    this.#score({ ...stretch, to: Math.min(stretch.to, time - REACH_SECONDS) }, (attempt) => {
      if (attempt.notes.length > 0) this.attempt.value = attempt;
      this.verdict.value = undefined;
    });
  }

  #score(played: { from: number; to: number; events: KeyEvent[] }, then: (attempt: Attempt) => void): void {
    const { request, study } = this.#answer;
    quickEngine.run((api) => api.attempt(request, study.route, played)).then(then, notifyError);
  }
}
