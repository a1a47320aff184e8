import { KINDS } from "../kinds.ts";
import type { Facility, StrikeMark } from "../pkg/engine.js";
import type { Frame } from "../worker.ts";
import { paintDrawings, paintThought } from "./notes.ts";
import type { Pen } from "./pen.ts";
import { paintVehicles, SHAPES } from "./vehicles.ts";

/** In a square from -1 to 1. */
export const FACTORY_PATH = "M-1 .8V-.9h.4V-.1L.2-.6V-.1L1-.6V.8z";
export const CENTRE_PATH = "M0-1L.24-.31H.95L.38.12L.59.81L0 .38L-.59.81L-.38.12L-.95-.31H-.24z";

function stamp({ context }: Pen, path: string | undefined, x: number, y: number, radius: number): void {
  context.save();
  context.transform(radius, 0, 0, radius, x, y);
  context.fill(new Path2D(path));
  context.restore();
}

/** The bar along the top is capture, and the one along the bottom is the vehicle in the making. */
function paintFacility(pen: Pen, { corner, kind, owner, capture_points, producing, progress }: Facility): void {
  const { context, stage } = pen;
  const left = pen.x(corner.x);
  const top = pen.y(corner.y);
  const side = stage.facility_size * pen.scale;
  const colour = pen.colourOf(owner);
  const bar = Math.max(3, side / 12);
  const capture = capture_points / stage.constants.capture_points;
  pen.ink(colour, { opacity: 0.16 }).context.fillRect(left, top, side, side);
  pen.ink(colour, { opacity: 0.4 });
  stamp(pen, kind === "factory" ? FACTORY_PATH : CENTRE_PATH, left + side / 2, top + side / 2, side / 4);
  pen.ink(colour, { opacity: 0.8 }).context.strokeRect(left, top, side, side);
  if (producing) {
    const index = KINDS.indexOf(producing);
    const share = progress / (stage.constants.vehicles[index]?.cost ?? 1);
    context.fillRect(left, top + side - bar / 2, side * share, bar / 2);
    stamp(pen, SHAPES[index], left + side * 0.86, top + side * 0.82, side / 13);
  }
  pen.ink(pen.colourOf(capture > 0 ? 0 : 1)).context.fillRect(left, top, side * Math.abs(capture), bar);
}

function paintStrike(pen: Pen, { side, at, spotter, age }: StrikeMark): void {
  const radius = pen.stage.constants.strike_radius;
  if (age >= 0) {
    pen.ink(pen.palette.blast, { opacity: 0.75 * (1 - age) }).circle(at, radius, true);
    return;
  }
  pen.ink(pen.colourOf(side), { opacity: 0.25 }).circle(at, radius * Math.max(0, 1 + age), true);
  pen.ink(pen.colourOf(side), { width: 2, dashed: true }).circle(at, radius);
  if (spotter) pen.line(spotter, at);
}

/** Everything that moves. */
export function paintScene(pen: Pen, frame: Frame, hidden: ReadonlySet<string>): void {
  paintVehicles(pen, frame.vehicles, !hidden.has("selections"));
  pen.context.globalCompositeOperation = "destination-over";
  for (const facility of frame.facilities) paintFacility(pen, facility);
  pen.context.globalCompositeOperation = "source-over";
  for (const { side, from, to } of hidden.has("orders") ? [] : frame.orders) {
    pen.ink(pen.colourOf(side), { opacity: 0.7 }).line(from, to, 6);
  }
  for (const strike of frame.strikes) paintStrike(pen, strike);
  paintDrawings(pen, frame, hidden);
  if (frame.explanation) paintThought(pen, frame.explanation, frame.mind, hidden);
}
