import { density } from "../../shell/ui/canvas.ts";
import type { Weather } from "../pkg/engine.js";
import type { Palette } from "./palette.ts";
import type { Pen } from "./pen.ts";

/** A cloud in a cell of side 1, and the streaks of rain below it. */
export const CLOUD_PATH = "M.3 .62a.11.11 0 0 1 0-.22a.17.17 0 0 1 .33-.03a.125.125 0 0 1 .06.25z";
export const RAIN_PATH = "M.36 .68l-.06.16M.52 .68l-.06.16M.68 .68l-.06.16";

/** The weather's signs by kind, each drawn once for a cell of this many device pixels and then copied. */
let signs: { palette: Palette; width: number; byKind: Map<Weather, HTMLCanvasElement> } | undefined;

function signOf(weather: Weather, palette: Palette, width: number): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width, height: width });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("the browser gave no canvas");
  context.scale(width, width);
  Object.assign(context, { fillStyle: palette.cloud, strokeStyle: palette.rain, lineWidth: 0.045 });
  context.fill(new Path2D(CLOUD_PATH));
  if (weather === "rain") context.stroke(new Path2D(RAIN_PATH));
  return canvas;
}

/** Terrain and weather, which change only when the camera moves. It paints on whole pixels, which leaves no seams. */
export function paintGround(pen: Pen, hidden: ReadonlySet<string>): void {
  const { context, palette, stage } = pen;
  const cell = stage.size / stage.map.terrain.length;
  const fine = density();
  const side = context.canvas.width;
  const width = Math.max(1, Math.round(cell * pen.scale * fine));
  if (signs?.palette !== palette || signs.width !== width) {
    const kinds: Weather[] = ["cloud", "rain"];
    signs = { palette, width, byKind: new Map(kinds.map((kind) => [kind, signOf(kind, palette, width)])) };
  }
  const { byKind } = signs;
  context.resetTransform();
  context.fillStyle = palette.terrain.plain;
  context.fillRect(0, 0, side, side);
  stage.map.terrain.forEach((column, x) => {
    const [left, right] = [Math.round(pen.x(x * cell) * fine), Math.round(pen.x((x + 1) * cell) * fine)];
    if (right < 0 || left > side) return;
    column.forEach((terrain, y) => {
      const [top, bottom] = [Math.round(pen.y(y * cell) * fine), Math.round(pen.y((y + 1) * cell) * fine)];
      if (bottom < 0 || top > side) return;
      if (terrain !== "plain" && !hidden.has("terrain")) {
        context.fillStyle = palette.terrain[terrain];
        context.fillRect(left, top, right - left, bottom - top);
      }
      const sign = hidden.has("weather") ? undefined : byKind.get(stage.map.weather[x]?.[y] ?? "clear");
      if (sign) context.drawImage(sign, left, top);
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
