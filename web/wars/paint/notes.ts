import { drawnLayer, isThoughtLayer } from "../layers.ts";
import type { Decision, Thought } from "../pkg/engine.js";
import { t, word } from "../strings.ts";
import type { Frame } from "../worker.ts";
import type { Pen } from "./pen.ts";

/** Smaller bodies than this would bury the map in boxes. */
export const LEAST_CLUSTER = 2;
/** At fewer pixels than this for each unit of the world, labels would cover the armies. */
const LEAST_LABELLED_SCALE = 0.5;

/** What bots drew. The built-in bot's own layers give way to its thoughts, which say the same and more. */
export function paintDrawings(pen: Pen, frame: Frame, mind: number, hidden: ReadonlySet<string>): void {
  for (const { side, layer, colour, outline } of frame.drawings) {
    if (hidden.has(drawnLayer(layer)) || (isThoughtLayer(layer) && side === mind && frame.thought)) continue;
    const ink = colour ?? pen.colourOf(side);
    pen.ink(ink);
    if (outline.figure === "line") pen.line(outline.from, outline.to);
    else if (outline.figure === "rect") pen.context.strokeRect(...pen.box(outline.from, outline.to));
    else if (outline.figure === "circle") pen.circle(outline.centre, outline.radius);
    else pen.label(outline.text, pen.x(outline.at[0]), pen.y(outline.at[1]), ink);
  }
}

function paintCandidates(pen: Pen, { from, candidates }: Decision): void {
  const [chosen, ...rejected] = candidates;
  if (!from || !chosen) return;
  const end = ([x, y]: [number, number]): [number, number] => [from[0] + x, from[1] + y];
  pen.ink(pen.palette.neutral, { opacity: 0.7 });
  for (const { leg } of rejected) pen.line(from, end(leg));
  const to = end(chosen.leg);
  pen.ink(pen.palette.chosen, { width: 2.5 }).line(from, to, 8);
  const text = `${word(chosen.manoeuvre)} ${chosen.danger.toFixed(1)}`;
  pen.label(text, pen.x(to[0]) + 6, pen.y(to[1]) + 18, pen.palette.chosen);
}

export function paintThought(pen: Pen, thought: Thought, side: number, hidden: ReadonlySet<string>): void {
  const { context, palette } = pen;
  const margin = pen.stage.vehicle_radius * pen.scale + 2;
  const labels: [string, number, number, string][] = [];

  const dot = Math.max(2, 2 * pen.scale);
  pen.ink(palette.believed);
  for (const [x, y, confidence] of hidden.has("beliefs") ? [] : thought.beliefs) {
    context.globalAlpha = 0.15 + confidence / 200;
    context.fillRect(Math.round(pen.x(x) - dot / 2), Math.round(pen.y(y) - dot / 2), dot, dot);
  }
  for (const { size, kind, task, bounds, centre, goal } of hidden.has("squads") ? [] : thought.squads) {
    const box = pen.box(...bounds, margin);
    pen.ink(pen.colourOf(side), { opacity: 0.35 }).line(centre, goal);
    pen.ink(pen.colourOf(side)).context.strokeRect(...box);
    labels.push([`${size} ${t.kinds[kind]} · ${word(task)}`, box[0], box[1], pen.colourOf(side)]);
  }
  for (const { size, kind, bounds, visible } of thought.clusters) {
    if (size < LEAST_CLUSTER || hidden.has(visible ? "clusters" : "beliefs")) continue;
    const box = pen.box(...bounds, margin);
    pen.ink(palette.believed, { dashed: !visible }).context.strokeRect(...box);
    labels.push([`${Math.round(size)} ${t.kinds[kind]}${visible ? "" : "?"}`, box[0], box[1], palette.believed]);
  }
  if (thought.decision && !hidden.has("candidates")) paintCandidates(pen, thought.decision);
  if (pen.scale >= LEAST_LABELLED_SCALE) for (const label of labels) pen.label(...label, true);
}
