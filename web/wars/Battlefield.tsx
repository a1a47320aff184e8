import { effect } from "@preact/signals";
import { Maximize, ZoomIn, ZoomOut } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { language, theme } from "../shell/preferences.ts";
import { IconButton } from "../shell/ui/buttons.tsx";
import { freshContext } from "../shell/ui/canvas.ts";
import { useSize } from "../shell/ui/useSize.ts";
import { camera, followGestures, resetCamera, ZOOM_STEP, zoomBy } from "./camera.ts";
import { hiddenLayers } from "./layers.ts";
import { paintFog, paintGround } from "./paint/ground.ts";
import { PALETTES } from "./paint/palette.ts";
import { Pen } from "./paint/pen.ts";
import { paintScene } from "./paint/scene.ts";
import { STRIDE } from "./paint/vehicles.ts";
import type { Screening } from "./screening.ts";
import { t } from "./strings.ts";

/** Keeps the three canvases up to date, painting at most once for each frame of the screen. */
function keepPainted(view: HTMLElement, screening: Screening, side: number): () => void {
  const [ground, fog, scene] = view.querySelectorAll("canvas");
  let request = 0;
  let groundIsStale = true;
  const paint = (): void => {
    request = 0;
    if (!ground || !fog || !scene) return;
    const palette = PALETTES[theme.peek()];
    const hidden = hiddenLayers.peek();
    const frame = screening.frame.peek();
    const penFor = (canvas: HTMLCanvasElement): Pen =>
      new Pen(freshContext(canvas, side, side), palette, screening.stage, side, camera.peek());
    if (groundIsStale) paintGround(penFor(ground), hidden);
    groundIsStale = false;
    const pen = penFor(scene);
    if (!frame) return;
    paintFog(fog, frame.sight, palette);
    fog.style.transform = `translate(${pen.x(0)}px, ${pen.y(0)}px) scale(${camera.peek().zoom})`;
    paintScene(pen, frame, hidden);
    Object.assign(view.dataset, { tick: frame.tick, vehicles: frame.vehicles.length / STRIDE });
  };
  const repaint = (..._causes: unknown[]): void => {
    request ||= requestAnimationFrame(paint);
  };
  const stops = [
    effect(() => repaint(screening.frame.value, language.value)),
    effect(() => {
      groundIsStale = true;
      view.style.touchAction = camera.value.zoom > 1 ? "none" : "pan-y";
      repaint(theme.value, hiddenLayers.value);
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    cancelAnimationFrame(request);
  };
}

export function Battlefield({ screening }: { screening: Screening }): VNode {
  const ref = useRef<HTMLDivElement>(null);
  const { width } = useSize(ref);
  useEffect(() => {
    if (ref.current && width > 0) return keepPainted(ref.current, screening, width);
  }, [screening, width]);
  useEffect(() => {
    const listening = new AbortController();
    if (ref.current) followGestures(ref.current, listening.signal);
    return () => listening.abort();
  }, []);
  return (
    <div class="battlefield">
      <div class="view" ref={ref} role="img" aria-label={t.battlefield}>
        <canvas />
        <canvas hidden />
        <canvas />
      </div>
      <div class="zoom" data-repeats>
        <IconButton icon={ZoomIn} label={t.zoomIn} onClick={() => zoomBy(ZOOM_STEP)} />
        <IconButton icon={ZoomOut} label={t.zoomOut} onClick={() => zoomBy(1 / ZOOM_STEP)} />
        <IconButton icon={Maximize} label={t.wholeMap} onClick={resetCamera} />
      </div>
    </div>
  );
}
