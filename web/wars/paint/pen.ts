import type { Point, Stage } from "../pkg/engine.js";
import type { Palette } from "./palette.ts";

/** Left, top, width and height, in CSS pixels. */
export type Box = [number, number, number, number];

/** Draws in the world's units on a square canvas, with lines and text that keep their size at any zoom. */
export class Pen {
  readonly context: CanvasRenderingContext2D;
  readonly palette: Palette;
  readonly stage: Stage;
  /** The canvas's side, in CSS pixels. */
  readonly side: number;
  /** CSS pixels for each unit of the world. */
  readonly scale: number;
  readonly #origin: Point;
  readonly #labels: [number, number, number][] = [];

  constructor(
    context: CanvasRenderingContext2D,
    palette: Palette,
    stage: Stage,
    side: number,
    { x, y, zoom }: { x: number; y: number; zoom: number },
  ) {
    this.context = context;
    this.palette = palette;
    this.stage = stage;
    this.side = side;
    this.scale = (side * zoom) / stage.size;
    this.#origin = { x: side * (0.5 - x * zoom), y: side * (0.5 - y * zoom) };
    context.font = "600 11px system-ui, sans-serif";
    context.textBaseline = "middle";
  }

  x(worldX: number): number {
    return this.#origin.x + worldX * this.scale;
  }

  y(worldY: number): number {
    return this.#origin.y + worldY * this.scale;
  }

  colourOf(side: number | null | undefined): string {
    return this.palette.sides[side ?? -1] ?? this.palette.neutral;
  }

  /** Sets the look of what follows. */
  ink(colour: string, { width = 1, opacity = 1, dashed = false } = {}): this {
    Object.assign(this.context, { strokeStyle: colour, fillStyle: colour, lineWidth: width, globalAlpha: opacity });
    this.context.setLineDash(dashed ? [4, 4] : []);
    return this;
  }

  line(from: Point, to: Point, head = 0): void {
    const { context } = this;
    const [x, y] = [this.x(to.x), this.y(to.y)];
    context.beginPath();
    context.moveTo(this.x(from.x), this.y(from.y));
    context.lineTo(x, y);
    const angle = Math.atan2(from.y - to.y, from.x - to.x);
    for (const turn of head > 0 ? [-0.45, 0.45] : []) {
      context.moveTo(x, y);
      context.lineTo(x + head * Math.cos(angle + turn), y + head * Math.sin(angle + turn));
    }
    context.stroke();
  }

  /** The rectangle with these corners, grown by a margin in pixels. */
  box(from: Point, to: Point, margin = 0): Box {
    const [left, top] = [this.x(Math.min(from.x, to.x)), this.y(Math.min(from.y, to.y))];
    const span = (a: number, b: number): number => Math.abs(a - b) * this.scale + 2 * margin;
    return [left - margin, top - margin, span(from.x, to.x), span(from.y, to.y)];
  }

  circle({ x, y }: Point, radius: number, filled = false): void {
    this.context.beginPath();
    this.context.arc(this.x(x), this.y(y), radius * this.scale, 0, 2 * Math.PI);
    if (filled) this.context.fill();
    else this.context.stroke();
  }

  /** Names a box at the top left of its part that is in view, if it has one and no other label is there. */
  caption(text: string, [left, top, width, height]: Box, colour: string): void {
    const isInView = left + width > 0 && left < this.side && top + height > 0 && top < this.side;
    if (isInView) this.label(text, Math.max(0, left), Math.max(0, top), colour, true);
  }

  /** Text on a slip of paper, above a point of the canvas. One that `yields` is left out rather than cover another. */
  label(text: string, x: number, y: number, colour: string, yields = false): void {
    const width = this.context.measureText(text).width + 6;
    if (x < -width || x > this.side || y < -14 || y > this.side + 14) return;
    const [left, top] = [Math.round(Math.max(0, Math.min(x, this.side - width))), Math.round(Math.max(0, y - 14))];
    const covers = ([l, t, w]: [number, number, number]): boolean =>
      Math.abs(t - top) < 14 && left < l + w && l < left + width;
    if (yields && this.#labels.some(covers)) return;
    this.#labels.push([left, top, width]);
    this.ink(this.palette.paper).context.fillRect(left, top, width, 14);
    this.ink(colour).context.fillText(text, left + 3, top + 7.5);
  }
}
