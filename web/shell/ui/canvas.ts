/** Finer than this is more work than the eye is worth. */
const MOST_DENSITY = 2;

export const density = (): number => Math.min(devicePixelRatio, MOST_DENSITY);

/** Wipes a canvas, fits its pixels to a size in CSS pixels, and gives a context that draws in those. */
export function freshContext(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D {
  const [across, down] = [Math.round(width * density()), Math.round(height * density())];
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("the browser gave no canvas");
  context.resetTransform();
  context.clearRect(0, 0, across, down);
  context.scale(density(), density());
  return context;
}
