import { density } from "../../shell/ui/canvas.ts";
import type { Palette } from "./palette.ts";
import type { Pen } from "./pen.ts";

const [CLOUD, RAIN] = [1, 2];
/** A cloud in a cell of side 1, and the streaks of rain below it. */
export const CLOUD_PATH = "M.3 .62a.11.11 0 0 1 0-.22a.17.17 0 0 1 .33-.03a.125.125 0 0 1 .06.25z";
export const RAIN_PATH = "M.36 .68l-.06.16M.52 .68l-.06.16M.68 .68l-.06.16";

/** Terrain and weather, which change only when the camera moves. */
export function paintGround(pen: Pen, hidden: ReadonlySet<string>): void {
  const { context, palette, stage, side } = pen;
  const [cloud, rain] = [new Path2D(CLOUD_PATH), new Path2D(RAIN_PATH)];
  const cell = stage.size / stage.terrain.length;
  // Edges on whole pixels leave no seams between cells.
  const snap = (pixels: number): number => Math.round(pixels * density()) / density();
  context.strokeStyle = palette.rain;
  context.lineWidth = 0.045;
  stage.terrain.forEach((column, x) => {
    column.forEach((terrain, y) => {
      const [left, top] = [snap(pen.x(x * cell)), snap(pen.y(y * cell))];
      const [right, bottom] = [snap(pen.x((x + 1) * cell)), snap(pen.y((y + 1) * cell))];
      if (right < 0 || bottom < 0 || left > side || top > side) return;
      context.fillStyle = palette.terrain[hidden.has("terrain") ? 0 : terrain] ?? "";
      context.fillRect(left, top, right - left, bottom - top);
      const weather = hidden.has("weather") ? undefined : stage.weather[x]?.[y];
      if (weather !== CLOUD && weather !== RAIN) return;
      context.save();
      context.transform(right - left, 0, 0, bottom - top, left, top);
      context.fillStyle = palette.cloud;
      context.fill(cloud);
      if (weather === RAIN) context.stroke(rain);
      context.restore();
    });
  });
}

let fog: ImageData | undefined;

/** Shades what is out of sight, on a small canvas that the page stretches over the world. */
export function paintFog(canvas: HTMLCanvasElement, sight: Uint8Array, palette: Palette): void {
  canvas.hidden = sight.length === 0;
  if (canvas.hidden) return;
  const side = Math.sqrt(sight.length);
  if (canvas.width !== side) Object.assign(canvas, { width: side, height: side });
  if (fog?.width !== side) fog = new ImageData(side, side);
  const pixels = new Uint32Array(fog.data.buffer);
  const [shade = 0] = new Uint32Array(Uint8Array.from(palette.fog).buffer);
  for (let index = 0; index < sight.length; index++) pixels[index] = sight[index] ? 0 : shade;
  canvas.getContext("2d")?.putImageData(fog, 0, 0);
}
