import { clock } from "../clock.ts";
import { TARGETS, type Target, targetsIn } from "../glyphs.tsx";
import type { Decision, Hold } from "../pkg/engine.js";
import type { Note, Tempo } from "../shelves.ts";
import { t } from "../strings.ts";
import type { Moment } from "../study.ts";
import { toneOf } from "../words.ts";
import { indexFrom } from "./viewport.ts";

export interface Scene {
  notes: Note[];
  duration: number;
  holds?: Hold[];
  decisions?: Decision[];
  moments?: Moment[];
  tempo?: Tempo;
  /** The time of the note to pick out. */
  marked?: number;
}

export interface Frame {
  start: number;
  span: number;
  width: number;
  playhead?: number;
  colour(token: string): string;
}

const LANE = 26;
const LANES = 5;
const LABEL_ROW = 20;
const LABEL_ROWS = 2;
const LIFE = 46;
const AXIS = 20;
/** The top of the life graph's scale. */
const LIFE_SCALE = 255;
const TICK_SECONDS = [0.25, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1200];
const FONT = "600 11px system-ui, sans-serif";

const shapes = new Map(Object.entries(TARGETS).map(([target, { path }]) => [target, new Path2D(path)]));

const lanesTop = (scene: Scene): number => (scene.decisions ? LABEL_ROW * LABEL_ROWS + 8 : 4);
const lanesBottom = (scene: Scene): number => lanesTop(scene) + LANE * LANES;
export const heightOf = (scene: Scene): number => lanesBottom(scene) + (scene.moments ? LIFE : 0) + AXIS;

/** Draws one frame of a timeline, back to front. */
export class Painter {
  readonly #pen: CanvasRenderingContext2D;
  readonly #scene: Scene;
  readonly #frame: Frame;
  /** Pixels to a second. */
  readonly #scale: number;

  constructor(pen: CanvasRenderingContext2D, scene: Scene, frame: Frame) {
    this.#pen = pen;
    this.#scene = scene;
    this.#frame = frame;
    this.#scale = frame.width / frame.span;
  }

  paint(): void {
    Object.assign(this.#pen, { font: FONT, textBaseline: "middle", lineJoin: "round", lineCap: "round" });
    this.#lanes();
    this.#axis();
    this.#grid();
    this.#life();
    this.#holds();
    this.#decisions();
    const { marked } = this.#scene;
    if (marked !== undefined) this.#upright(marked, "accent", 22, 0.22);
    this.#notes();
    if (this.#frame.playhead !== undefined) this.#upright(this.#frame.playhead, "text", 2);
  }

  #x(time: number): number {
    return (time - this.#frame.start) * this.#scale;
  }

  #y(target: Target): number {
    return lanesTop(this.#scene) + (TARGETS[target].lane + 0.5) * LANE;
  }

  #fill(token: string, alpha = 1): CanvasRenderingContext2D {
    return Object.assign(this.#pen, { fillStyle: this.#frame.colour(token), globalAlpha: alpha });
  }

  #upright(time: number, token: string, width: number, alpha = 1): void {
    this.#fill(token, alpha).fillRect(this.#x(time) - width / 2, lanesTop(this.#scene), width, LANE * LANES);
  }

  #visible<T extends { time: number }>(items: T[] = []): T[] {
    const margin = 80 / this.#scale;
    const { start, span } = this.#frame;
    return items.slice(Math.max(0, indexFrom(items, start - margin) - 1), indexFrom(items, start + span + margin) + 1);
  }

  #lanes(): void {
    for (let lane = 0; lane < LANES; lane += 2) {
      this.#fill("sunken", 0.7).fillRect(0, lanesTop(this.#scene) + lane * LANE, this.#frame.width, LANE);
    }
  }

  #axis(): void {
    const { start, span } = this.#frame;
    const step = TICK_SECONDS.find((seconds) => seconds * this.#scale >= 64) ?? span;
    for (let time = Math.max(0, Math.floor(start / step)) * step; time < start + span; time += step) {
      if (!this.#scene.tempo) this.#upright(time, "line", 1);
      const y = heightOf(this.#scene) - AXIS;
      this.#fill("line-strong").fillRect(this.#x(time) - 0.5, y, 1, AXIS - 4);
      this.#fill("muted").fillText(clock(time).slice(0, step < 1 ? undefined : -3), this.#x(time) + 4, y + AXIS / 2);
    }
  }

  #grid(): void {
    if (!this.#scene.tempo) return;
    const { bpm, first_beat, division } = this.#scene.tempo;
    const { start, span } = this.#frame;
    const perBeat = (60 / bpm / division) * this.#scale < 6 ? 1 : division;
    const step = 60 / bpm / perBeat;
    if (step * this.#scale < 6) return;
    for (let line = Math.floor((start - first_beat) / step); first_beat + line * step < start + span; line++) {
      this.#upright(first_beat + line * step, line % perBeat === 0 ? "line-strong" : "line", 1);
    }
  }

  #life(): void {
    const moments = this.#visible(this.#scene.moments);
    const [first] = moments;
    if (!first) return;
    const floor = lanesBottom(this.#scene) + LIFE;
    const y = (life: number): number => floor - (life / LIFE_SCALE) * (LIFE - 8);
    const line = new Path2D();
    let level = y(first.life);
    line.moveTo(Math.min(0, this.#x(first.time)), level);
    for (const { time, life } of moments) {
      line.lineTo(this.#x(time), level);
      level = y(life);
      line.lineTo(this.#x(time), level);
    }
    line.lineTo(this.#frame.width + 99, level);
    Object.assign(this.#fill("good"), { strokeStyle: this.#frame.colour("good"), lineWidth: 1.5 }).stroke(line);
    line.lineTo(this.#frame.width + 99, floor);
    line.lineTo(0, floor);
    this.#fill("good", 0.14).fill(line);
    this.#fill("muted").fillText(t.life, 6, floor - 8);
  }

  #holds(): void {
    for (const { buttons, from, to, spare } of this.#scene.holds ?? []) {
      const [left, right] = [this.#x(from), this.#x(to)];
      if (right < 0 || left > this.#frame.width) continue;
      for (const target of targetsIn(buttons)) {
        this.#fill(target, spare === null ? 0.2 : 0.34).fillRect(left, this.#y(target) - 9, right - left, 18);
        if (spare === null) continue;
        this.#fill(target).fillRect(right - 2, this.#y(target) - 9, 2, 18);
        if (right - left > 90) this.#fill("text").fillText("MAX", right - 34, this.#y(target) + 0.5);
      }
    }
  }

  /** Each decision gets a stem, and a label where there is room; mistakes choose first. */
  #decisions(): void {
    const taken: [number, number, number][] = [];
    const all = this.#visible(this.#scene.decisions);
    const labels: (() => void)[] = [];
    for (const decision of [
      ...all.filter(({ is_mistake }) => is_mistake),
      ...all.filter(({ is_mistake }) => !is_mistake),
    ]) {
      const x = this.#x(decision.time);
      const tone = toneOf(decision);
      const { offset } = decision;
      const text = t.moves[decision.action] + (offset ? ` ${offset < 0 ? "−" : "+"}${Math.abs(offset)}` : "");
      const width = this.#pen.measureText(text).width + 10;
      const isFree = (row: number): boolean =>
        !taken.some(([other, left, right]) => other === row && x < right && left < x + width);
      const row = this.#scale < 12 ? undefined : [1, 0].find(isFree);
      const top = row === undefined ? lanesTop(this.#scene) - (decision.is_mistake ? 16 : 6) : 4 + row * LABEL_ROW;
      this.#fill(tone, decision.is_mistake ? 0.8 : 0.45).fillRect(x - 0.5, top, 1, lanesBottom(this.#scene) - top);
      if (row === undefined) continue;
      taken.push([row, x, x + width]);
      labels.push(() => {
        this.#fill(`${tone}-soft`).fillRect(x + 0.5, top, width - 2, LABEL_ROW - 3);
        this.#fill(tone).fillText(text, x + 4, top + LABEL_ROW / 2 - 1);
      });
    }
    for (const label of labels) label();
  }

  #notes(): void {
    const pen = this.#pen;
    const size = Math.max(0.3, Math.min(1, this.#scale / 55));
    for (const { time, press, hold, left, right, chain } of this.#visible(this.#scene.notes)) {
      const targets = targetsIn(press + (left ? "L" : "") + (right ? "R" : ""));
      // In the editor, a note may have lost its last target.
      if (targets.length === 0) this.#upright(time, "bad", 4);
      for (const target of targets) {
        const shape = shapes.get(target) ?? new Path2D();
        const scale = chain === "piece" ? size * 0.55 : size;
        pen.save();
        pen.translate(this.#x(time), this.#y(target));
        pen.scale(scale, scale);
        // A HOLD note is its shape cut out of a solid disc.
        const isHold = hold.includes(target);
        if (isHold) {
          pen.beginPath();
          pen.arc(0, 0, 11, 0, 2 * Math.PI);
          this.#fill(target).fill();
          pen.scale(0.8, 0.8);
        }
        const strokeStyle = this.#frame.colour(isHold ? "surface" : target);
        Object.assign(pen, { strokeStyle, globalAlpha: 1, lineWidth: 2.4 / Math.sqrt(scale) }).stroke(shape);
        pen.restore();
      }
    }
  }
}
