import { signal } from "@preact/signals";
import { Engine } from "../shell/engine.ts";
import type { Progress, Stage } from "./pkg/engine.js";
import type { Api, Frame, NamedBytes } from "./worker.ts";

export const engine = new Engine<Api>(() => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));

/** The contest's own pace, which is speed 1. */
const TICKS_PER_SECOND = 60;
/** Figures that change faster than this cannot be read. */
const READABLE_MS = 150;
const LONGEST_FRAME_MS = 250;

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32];
export const speed = signal(4);

/** The game that the engine has open: works it out in the background, and keeps `frame` at the playhead. */
export class Screening {
  readonly stage: Stage;
  readonly progress;
  readonly playing = signal(false);
  readonly working = signal(false);
  /** The tick that is wanted. While the game is being worked out, it may lie past what is ready. */
  readonly playhead = signal(0);
  /** The side through whose fog the game is seen. */
  readonly eye = signal<number | undefined>(undefined);
  /** The side whose thoughts are shown. */
  readonly mind = signal(0);
  readonly frame = signal<Frame | undefined>(undefined);
  /** The frame, renewed only as often as text can be read. */
  readonly still = signal<Frame | undefined>(undefined);
  #stillAt = 0;
  #isStale = false;
  #isFetching = false;
  #isClosed = false;
  #animation = 0;
  #shift = 0;
  readonly #onLost: (error: unknown) => void;

  /** `onLost` is told if the engine fails, after which this game can be shown no further. */
  constructor([stage, progress]: [Stage, Progress], onLost: (error: unknown) => void) {
    this.#onLost = onLost;
    this.stage = stage;
    this.progress = signal(progress);
    this.seeThrough(undefined);
    this.resumeWork();
  }

  close(): void {
    this.#isClosed = true;
    this.working.value = false;
    this.pause();
  }

  seek(tick: number): void {
    const { ready, length } = this.progress.peek();
    this.playhead.value = Math.max(0, Math.min(Math.round(tick), this.working.peek() ? length : ready));
    this.#refresh();
  }

  /** Goes on or back from the tick that is on show, even while a later one is awaited. */
  seekBy(ticks: number): void {
    this.seek(Math.min(this.playhead.peek(), this.progress.peek().ready) + ticks);
  }

  seeThrough(eye: number | undefined): void {
    this.eye.value = eye;
    this.#stillAt = 0;
    const bot = this.progress.peek().accounts.findIndex(({ kind }) => kind !== "none");
    this.explain(eye ?? Math.max(bot, 0));
  }

  explain(mind: number): void {
    this.mind.value = mind;
    this.#refresh();
  }

  async annotate(drawings: NamedBytes): Promise<void> {
    await engine.run((api) => api.annotate(drawings));
    await this.#takeStock();
  }

  toggle(): void {
    if (this.playing.peek()) this.pause();
    else this.play();
  }

  play(): void {
    if (this.playhead.peek() >= this.progress.peek().length) this.seek(0);
    this.playing.value = true;
    let before = performance.now();
    let owed = 0;
    const advance = (now: number): void => {
      owed += (Math.max(0, Math.min(now - before, LONGEST_FRAME_MS)) / 1000) * TICKS_PER_SECOND * speed.peek();
      const { ready, length } = this.progress.peek();
      const next = Math.min(this.playhead.peek() + Math.floor(owed), ready);
      before = now;
      owed %= 1;
      if (next > this.playhead.peek()) this.seek(next);
      if (next >= length || (next >= ready && !this.working.peek())) this.pause();
      else this.#animation = requestAnimationFrame(advance);
    };
    cancelAnimationFrame(this.#animation);
    this.#animation = requestAnimationFrame(advance);
  }

  pause(): void {
    cancelAnimationFrame(this.#animation);
    this.playing.value = false;
    this.still.value = this.frame.peek();
  }

  stopWork(): void {
    engine.run((api) => api.setWorking(false)).catch((error) => this.#fail(error));
  }

  resumeWork(): void {
    this.working.value = true;
    this.#work(++this.#shift).catch((error) => this.#fail(error));
  }

  /** The worker goes on by itself between these reports, so it never waits for the page. */
  async #work(shift: number): Promise<void> {
    await engine.run((api) => api.setWorking(true));
    for (let isLeft = true; isLeft && shift === this.#shift; ) {
      await new Promise((resolve) => setTimeout(resolve, READABLE_MS));
      if (this.#isClosed) return;
      isLeft = await engine.run((api) => api.isWorking());
      await this.#takeStock();
    }
    if (shift !== this.#shift) return;
    this.working.value = false;
    this.seek(this.playhead.peek());
  }

  async #takeStock(): Promise<void> {
    if (this.#isClosed) return;
    const progress = await engine.run((api) => api.progress());
    if (this.#isClosed) return;
    this.progress.value = progress;
    this.seek(this.playhead.peek());
  }

  /** Has one request under way at most, so a fast scrub skips frames and never queues them. */
  async #refresh(): Promise<void> {
    this.#isStale = true;
    if (this.#isFetching) return;
    this.#isFetching = true;
    try {
      while (this.#isStale && !this.#isClosed) {
        this.#isStale = false;
        const frame = await engine.run((api) => api.frame(this.playhead.peek(), this.eye.peek(), this.mind.peek()));
        if (!this.#isClosed) this.#show(frame);
      }
    } catch (error) {
      this.#fail(error);
    }
    this.#isFetching = false;
  }

  #show(frame: Frame): void {
    this.frame.value = frame;
    if (this.playing.peek() && performance.now() - this.#stillAt < READABLE_MS) return;
    this.#stillAt = performance.now();
    this.still.value = frame;
  }

  #fail(error: unknown): void {
    if (!this.#isClosed) this.#onLost(error);
    this.close();
  }
}
