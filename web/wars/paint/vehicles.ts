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

const OPAQUE = 0xff000000;

/** A square of pixels, each as a canvas stores it. */
interface Sprite {
  width: number;
  pixels: Uint32Array;
}

interface Sprites {
  palette: Palette;
  width: number;
  looks: Sprite[];
  selection: Sprite;
  /** One pixel of a health bar. */
  health: number;
}

/** A shape in a square from -1 to 1, or else the whole square. */
function spriteOf(colour: string, width: number, shape = "M-1-1h2v2h-2z"): Sprite {
  const canvas = Object.assign(document.createElement("canvas"), { width, height: width });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser gave no canvas");
  context.setTransform(width / 2, 0, 0, width / 2, width / 2, width / 2);
  context.fillStyle = colour;
  context.fill(new Path2D(shape));
  return { width, pixels: new Uint32Array(context.getImageData(0, 0, width, width).data.buffer) };
}

const rimOf = (width: number): number => Math.ceil(width / 6);

function spritesOf(palette: Palette, width: number): Sprites {
  const shapeOf = (look: number): string | undefined =>
    width < LEAST_SHAPE ? undefined : SHAPES[look % SHAPES.length];
  return {
    palette,
    width,
    looks: palette.vehicles.map((colour, look) => spriteOf(colour, width, shapeOf(look))),
    selection: spriteOf(palette.selected, width + 2 * rimOf(width)),
    health: spriteOf(palette.chosen, 1).pixels[0] ?? 0,
  };
}

/** A sprite's soft edge stays soft over nothing. Over something else it is hard, which needs no blending. */
function stamp(sheet: Sprite, { width, pixels }: Sprite, left: number, top: number): void {
  const [from, to] = [Math.max(0, -left), Math.min(width, sheet.width - left)];
  for (let y = Math.max(0, -top); y < Math.min(width, sheet.width - top); y++) {
    const start = (top + y) * sheet.width + left;
    for (let x = from; x < to; x++) {
      const pixel = pixels[y * width + x] ?? 0;
      if (!sheet.pixels[start + x]) sheet.pixels[start + x] = pixel;
      else if (pixel >>> 31) sheet.pixels[start + x] = pixel | OPAQUE;
    }
  }
}

let sprites: Sprites | undefined;
let image: ImageData | undefined;

/** Replaces all that is on the canvas. Setting the pixels here is several times faster than a call for each vehicle. */
export function paintVehicles(pen: Pen, rows: Float32Array, showSelections: boolean): void {
  const fine = density();
  const side = pen.context.canvas.width;
  const width = Math.max(2, Math.round(2 * pen.stage.vehicle_radius * pen.scale * fine));
  if (sprites?.palette !== pen.palette || sprites.width !== width) sprites = spritesOf(pen.palette, width);
  if (image?.width !== side) image = new ImageData(side, side);
  const { looks, selection, health } = sprites;
  const sheet = { width: side, pixels: new Uint32Array(image.data.buffer).fill(0) };
  const rim = rimOf(width);

  /** Visits the vehicles in view, with their top left corners in device pixels. */
  const each = (visit: (left: number, top: number, row: number) => unknown): void => {
    for (let row = 0; row < rows.length; row += STRIDE) {
      const left = Math.round(pen.x(rows[row] ?? 0) * fine - width / 2);
      const top = Math.round(pen.y(rows[row + 1] ?? 0) * fine - width / 2);
      if (left > -width && top > -width && left < side && top < side) visit(left, top, row);
    }
  };
  if (showSelections) each((left, top, row) => rows[row + 4] && stamp(sheet, selection, left - rim, top - rim));
  each((left, top, row) => {
    const [look, share = 1] = [looks[rows[row + 2] ?? 0], rows[row + 3]];
    if (look) stamp(sheet, look, left, top);
    if (share === 1 || width < LEAST_SHAPE) return;
    const [from, to] = [Math.max(left, 0), Math.min(Math.max(left + Math.ceil(width * share), 0), side)];
    for (let y = top + width; y < top + width + rim; y++) sheet.pixels.fill(health, y * side + from, y * side + to);
  });
  pen.context.putImageData(image, 0, 0);
}
