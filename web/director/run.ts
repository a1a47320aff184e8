import { batch, signal } from "@preact/signals";
import type { Job } from "../shell/engine.ts";
import { notifyError } from "../shell/notices.ts";
import { engine } from "./engines.ts";
import type { Tile } from "./paint.ts";
import type { Aim, Frame, Gait, Overview, Setup, Steering } from "./pkg/engine.js";
import { CURRENT, campaignShelf } from "./shelves.ts";
import type { Api, Seat, Update } from "./worker.ts";

/** A step of the simulator in real time. */
const STEP_MS = 250;
/** How long a persona's finished raid stays on show. */
const DEBRIEF_MS = 1500;
/** How often a raid under way is saved. */
const SAVE_MS = 1000;

/** The save that this page last wrote or opened. */
export const lastSaved = signal<string | undefined>(undefined);

export type Opening = Update & { overview: Overview };

/** A campaign in the engine, stepped in real time. */
export class Run {
  readonly seat: Seat;
  readonly setup: Setup;
  readonly overview;
  readonly moment;
  readonly playing = signal(false);
  readonly speed;
  readonly gait = signal<Gait>("walk");
  /** Reads the keys, once for each step. */
  steer: () => { heading: Tile; gait?: Gait } = () => ({ heading: [0, 0] });
  /** The frame before the present one and when it gave way, so that movement can be drawn smoothly. */
  previous?: { frame: Frame; until: number };
  #animation = 0;
  #save?: string;
  #isKept = true;
  #isUnsaved = false;
  #storedAt = 0;
  #skipsTo = 0;

  constructor(setup: Setup, { moment, overview, save }: Opening) {
    this.#save = save;
    this.setup = setup;
    this.seat = setup.persona ? "watch" : "play";
    this.overview = signal(overview);
    this.moment = signal(moment);
    this.speed = signal(setup.persona ? 8 : 1);
  }

  get stepMs(): number {
    return STEP_MS / this.speed.peek();
  }

  /** Whether time can pass: a person chooses their next raid, and a persona goes on by itself. */
  get canPlay(): boolean {
    const { in_raid, raids, length } = this.overview.value;
    return in_raid || (this.seat === "watch" && raids.length < length);
  }

  play(): void {
    if (this.playing.peek() || !this.canPlay) return;
    this.playing.value = true;
    let due = performance.now();
    let isBusy = false;
    const advance = async (now: number): Promise<void> => {
      this.#animation = requestAnimationFrame(advance);
      if (isBusy || now < due) return;
      // Time that was lost to a hidden page is not made up.
      due = Math.max(due, now - STEP_MS / 2);
      const steps = 1 + Math.floor((now - due) / this.stepMs);
      due += steps * this.stepMs;
      isBusy = true;
      await this.#step(steps);
      if (!this.overview.peek().in_raid) due = now + DEBRIEF_MS;
      isBusy = false;
    };
    this.#animation = requestAnimationFrame(advance);
  }

  pause(): void {
    cancelAnimationFrame(this.#animation);
    this.playing.value = false;
    this.#store();
  }

  /** Stops without saving, for another campaign is to take the seat. */
  abandon(): void {
    this.#isKept = false;
    this.#isUnsaved = false;
    this.#skipsTo = 0;
    this.pause();
  }

  toggle(): void {
    if (this.playing.peek()) this.pause();
    else this.play();
  }

  async aim(aim: Aim): Promise<void> {
    if (this.seat !== "play" || !this.canPlay) return;
    await this.#apply((api) => api.aim(this.seat, aim));
    if (aim !== "stop") this.play();
  }

  raid(location: string): Promise<void> {
    return this.#apply((api) => api.raid(this.seat, location));
  }

  buy(kind: string): Promise<void> {
    return this.#apply((api) => api.buy(this.seat, kind));
  }

  /** Has a persona play on at full speed, a raid at a time so that the page can follow. */
  async skipTo(raids: number): Promise<void> {
    this.pause();
    this.#skipsTo = raids;
    for (let done = this.overview.peek().raids.length; done < this.#skipsTo; done++) {
      await this.#apply((api) => api.skip(this.seat, done + 1));
    }
  }

  /** A persona starts its first raid, and a person goes to the first location. That alone is not worth saving. */
  async begin(): Promise<void> {
    this.#isKept = false;
    await (this.seat === "watch" ? this.#step(1) : this.raid(this.overview.peek().locations[0]?.name ?? ""));
    this.#isKept = true;
  }

  /** Saves a person's campaign even if nothing has happened in it. */
  keep(): void {
    this.#isUnsaved = true;
    this.#store();
  }

  #step(steps: number): Promise<void> {
    const { heading, gait = this.gait.peek() } = this.steer();
    const steering: Steering = { heading, gait };
    return this.#apply((api) => api.step(this.seat, steps, steering));
  }

  async #apply(job: Job<Api, Update>): Promise<void> {
    try {
      const { moment, overview, save } = await engine.run(job);
      this.#isUnsaved ||= this.#isKept && save !== this.#save;
      this.#save = save;
      if (overview || !this.playing.peek() || performance.now() > this.#storedAt + SAVE_MS) this.#store();
      const frame = this.moment.peek().frame;
      const time = moment.frame?.t ?? 0;
      if (time !== frame?.t) this.previous = frame && time > frame.t ? { frame, until: performance.now() } : undefined;
      batch(() => {
        this.moment.value = moment;
        if (overview) this.overview.value = overview;
      });
      if (!this.canPlay) this.pause();
    } catch (error) {
      this.pause();
      notifyError(error);
    }
  }

  #store(): void {
    const save = this.#save;
    if (save === undefined || !this.#isUnsaved) return;
    this.#isUnsaved = false;
    this.#storedAt = performance.now();
    lastSaved.value = save;
    campaignShelf.put(CURRENT, { policy: this.setup.policy, seed: this.setup.seed, save });
  }
}
