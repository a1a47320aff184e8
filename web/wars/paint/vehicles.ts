import { density } from "../../shell/ui/canvas.ts";
import type { Palette } from "./palette.ts";
import type { Pen } from "./pen.ts";

/** The numbers in a vehicle's row: x, y, look, health and whether it is selected. */
export const STRIDE = 5;
/** Each type's outline in a square from -1 to 1: repair vehicle, fighter, helicopter, IFV and tank. */
export const SHAPES = [
  "M-.35-1h.7v.65h.65v.7h-.65v.65h-.7v-.65h-.65v-.7h.65z",
  "M0-1L1 1L0 .5L-1 1z",
  "M0-1L1 0L0 1L-1 0z",
  "M-.9 0a.9.9 0 0 1 1.8 0a.9.9 0 0 1-1.8 0",
  "M-.85-.85h1.7v1.7h-1.7z",
];
/** Below this width in device pixels a shape cannot be made out, and a vehicle is a dot. */
const LEAST_SHAPE = 6;

let cached: { palette: Palette; width: number; sprites: HTMLCanvasElement[] } | undefined;

/** Copying whole pixels is several times faster than filling a shape for each vehicle. */
function spritesOf(palette: Palette, width: number): HTMLCanvasElement[] {
  if (cached?.palette === palette && cached.width === width) return cached.sprites;
  const sprites = palette.vehicles.map((colour, look) => {
    const sprite = Object.assign(document.createElement("canvas"), { width, height: width });
    const context = sprite.getContext("2d");
    if (!context) return sprite;
    context.setTransform(width / 2, 0, 0, width / 2, width / 2, width / 2);
    context.fillStyle = colour;
    context.fill(new Path2D(SHAPES[look % SHAPES.length]));
    return sprite;
  });
  cached = { palette, width, sprites };
  return sprites;
}

export function paintVehicles(pen: Pen, rows: Float32Array, showSelections: boolean): void {
  const { context, palette } = pen;
  const fine = density();
  const width = Math.max(2, Math.round(2 * pen.stage.vehicle_radius * pen.scale * fine));
  const limit = pen.side * fine;
  /** Visits the vehicles in view, with their top left corners in device pixels. */
  const each = (visit: (left: number, top: number, row: number) => void): void => {
    for (let row = 0; row < rows.length; row += STRIDE) {
      const left = Math.round(pen.x(rows[row] ?? 0) * fine - width / 2);
      const top = Math.round(pen.y(rows[row + 1] ?? 0) * fine - width / 2);
      if (left > -width && top > -width && left < limit && top < limit) visit(left, top, row);
    }
  };
  context.save();
  context.resetTransform();
  pen.ink(palette.selected);
  const rim = Math.ceil(width / 6);
  if (showSelections) {
    each(
      (left, top, row) => rows[row + 4] && context.fillRect(left - rim, top - rim, width + 2 * rim, width + 2 * rim),
    );
  }
  if (width < LEAST_SHAPE) {
    let inked: number | undefined;
    each((left, top, row) => {
      if (inked !== rows[row + 2]) context.fillStyle = palette.vehicles[rows[row + 2] ?? 0] ?? "";
      inked = rows[row + 2];
      context.fillRect(left, top, width, width);
    });
  } else {
    const sprites = spritesOf(palette, width);
    each((left, top, row) => {
      const sprite = sprites[rows[row + 2] ?? 0];
      if (sprite) context.drawImage(sprite, left, top);
    });
    pen.ink(palette.chosen);
    each((left, top, row) => {
      const health = rows[row + 3] ?? 1;
      if (health < 1) context.fillRect(left, top + width, Math.ceil(width * health), rim);
    });
  }
  context.restore();
}
