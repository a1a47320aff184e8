import { decimal } from "../../shell/numbers.ts";
import { drawnLayer, isThoughtLayer } from "../layers.ts";
import type { Decision, Explanation, Point, Shape } from "../pkg/engine.js";
import { t, word } from "../strings.ts";
import type { Frame } from "../worker.ts";
import type { Box, Pen } from "./pen.ts";

/** Smaller bodies than this would bury the map in boxes. */
export const LEAST_CLUSTER = 2;
/** At fewer pixels than this for each unit of the world, labels would cover the armies. */
const LEAST_LABELLED_SCALE = 0.5;

/** What bots drew. The built-in bot's own layers give way to its thoughts, which say the same and more. */
export function paintDrawings(pen: Pen, frame: Frame, hidden: ReadonlySet<string>): void {
  frame.drawings.forEach((shapes, side) => {
    const isExplained = side === frame.mind && frame.explanation;
    for (const shape of shapes) {
      if (!hidden.has(drawnLayer(shape.layer)) && !(isExplained && isThoughtLayer(shape.layer)))
        paintShape(pen, shape, side);
    }
  });
}

function paintShape(pen: Pen, { figure, colour }: Shape, side: number): void {
  const ink = typeof colour === "number" ? `#${colour.toString(16).padStart(6, "0")}` : pen.colourOf(side);
  pen.ink(ink);
  if (figure.kind === "line") pen.line(figure.from, figure.to);
  else if (figure.kind === "rect") pen.context.strokeRect(...pen.box(figure.from, figure.to));
  else if (figure.kind === "circle") pen.circle(figure.centre, figure.radius);
  else if (figure.kind === "text") pen.label(figure.text, pen.x(figure.at.x), pen.y(figure.at.y), ink);
}

function paintCandidates(pen: Pen, { from, candidates }: Decision): void {
  const [chosen, ...rejected] = candidates;
  if (!chosen) return;
  const end = ({ x, y }: Point): Point => ({ x: from.x + x, y: from.y + y });
  pen.ink(pen.palette.neutral, { opacity: 0.7 });
  for (const { leg } of rejected) pen.line(from, end(leg));
  const to = end(chosen.leg);
  pen.ink(pen.palette.chosen, { width: 2.5 }).line(from, to, 8);
  const text = `${word(chosen.manoeuvre)} ${decimal(chosen.danger, 1)}`;
  pen.label(text, pen.x(to.x) + 6, pen.y(to.y) + 18, pen.palette.chosen);
}

export function paintThought(pen: Pen, thought: Explanation, side: number, hidden: ReadonlySet<string>): void {
  const { context, palette } = pen;
  const margin = pen.stage.vehicle_radius * pen.scale + 2;
  const captions: [string, Box, string][] = [];

  const dot = Math.max(2, 2 * pen.scale);
  pen.ink(palette.believed);
  for (const { position, confidence } of hidden.has("beliefs") ? [] : thought.beliefs) {
    context.globalAlpha = 0.15 + confidence / 2;
    context.fillRect(Math.round(pen.x(position.x) - dot / 2), Math.round(pen.y(position.y) - dot / 2), dot, dot);
  }
  for (const { size, kind, task, bounds, centre, goal } of hidden.has("squads") ? [] : thought.squads) {
    const box = pen.box(...bounds, margin);
    pen.ink(pen.colourOf(side), { opacity: 0.35 }).line(centre, goal);
    pen.ink(pen.colourOf(side)).context.strokeRect(...box);
    captions.push([`${size} ${t.kinds[kind]} · ${word(task)}`, box, pen.colourOf(side)]);
  }
  for (const { size, kind, bounds, visible } of thought.clusters) {
    if (size < LEAST_CLUSTER || hidden.has(visible ? "clusters" : "beliefs")) continue;
    const box = pen.box(...bounds, margin);
    pen.ink(palette.believed, { dashed: !visible }).context.strokeRect(...box);
    captions.push([`${Math.round(size)} ${t.kinds[kind]}${visible ? "" : "?"}`, box, palette.believed]);
  }
  if (thought.decision && !hidden.has("candidates")) paintCandidates(pen, thought.decision);
  if (pen.scale >= LEAST_LABELLED_SCALE) for (const caption of captions) pen.caption(...caption);
}
