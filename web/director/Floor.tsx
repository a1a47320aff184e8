import { effect } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { theme } from "../shell/preferences.ts";
import { freshContext } from "../shell/ui/canvas.ts";
import { Checkbox } from "../shell/ui/fields.tsx";
import { useSize } from "../shell/ui/useSize.ts";
import { between, closeUp, PALETTES, Painter, type Palette, type Window, wholeOf } from "./paint.ts";
import type { Run } from "./run.ts";
import { t } from "./strings.ts";

const LEGEND = ["player", "patrol", "safe", "drawer", "door", "exit", "weight"] satisfies (keyof Palette)[];

type Shown = Record<keyof typeof t.shown, boolean>;

/** Paints a moment. Returns what is in view, and whether anyone is still on the way to their tile. */
function paint(canvas: HTMLCanvasElement, side: number, run: Run, shown: Shown): [Window, boolean] | undefined {
  const { map, plan, debrief } = run.overview.peek();
  const moment = run.moment.peek();
  const { previous } = run;
  if (!map || !plan || !moment.frame) return;
  const share = previous ? Math.min((performance.now() - previous.until) / run.stepMs, 1) : 1;
  const frame = between(previous?.frame ?? moment.frame, moment.frame, share);
  const view = shown.closeUp && !frame.ending ? closeUp(wholeOf(map), frame.player.at) : wholeOf(map);

  const context = freshContext(canvas, side, side);
  context.scale(side / view.side, side / view.side);
  context.translate(-view.left, -view.top);
  const weights = shown.weights ? (debrief ?? plan).rooms.map(({ weight }) => weight) : [];
  const picture = { map, plan, weights, moment, frame, showsRoutes: shown.routes, showsAllGuards: shown.allGuards };
  new Painter(context, PALETTES[theme.peek()]).paint(picture);
  canvas.dataset.player = moment.frame.player.at.join();
  return [view, share < 1];
}

/** The raid's map, with the switches for what it shows. */
export function useFloor(run: Run): { floor: VNode; switches: VNode } {
  const ref = useRef<HTMLCanvasElement>(null);
  const inView = useRef<Window | undefined>(undefined);
  const { width } = useSize(ref);
  const isPerson = run.seat === "play";
  const [chosen, setChosen] = useState<Partial<Shown>>({});
  const shown = useMemo(
    () => ({ weights: true, routes: true, allGuards: !isPerson, closeUp: isPerson && width < 500, ...chosen }),
    [isPerson, width, chosen],
  );

  useEffect(() => {
    let request = 0;
    const repaint = (..._causes: unknown[]): void => {
      request ||= requestAnimationFrame(() => {
        request = 0;
        const [view, isMoving] = (ref.current && width > 0 && paint(ref.current, width, run, shown)) || [];
        inView.current = view;
        if (isMoving) repaint();
      });
    };
    const stop = effect(() => repaint(run.moment.value, theme.value));
    return () => {
      stop();
      cancelAnimationFrame(request);
    };
  }, [run, width, shown]);

  const tap = ({ offsetX, offsetY }: MouseEvent): void => {
    const view = inView.current;
    if (!view) return;
    run.aim({
      point: [view.left + (offsetX / width) * view.side - 0.5, view.top + (offsetY / width) * view.side - 0.5],
    });
  };
  const palette = PALETTES[theme.value];
  const floor = (
    <canvas
      ref={ref}
      class={`floor ${isPerson ? "tappable" : ""}`}
      style={{ background: palette.wall }}
      role="img"
      aria-label={t.floor}
      onClick={tap}
    />
  );
  const switches = (
    <div class="switches small">
      <div class="row">
        {(Object.keys(shown) as (keyof Shown)[]).map((name) => (
          <Checkbox
            key={name}
            label={t.shown[name]}
            value={shown[name]}
            onChange={(value) => setChosen({ ...chosen, [name]: value })}
          />
        ))}
      </div>
      <ul class="plain row muted">
        {LEGEND.map((name) => (
          <li key={name}>
            <i class={name} style={{ background: palette[name] }} /> {t.legend[name]}
          </li>
        ))}
      </ul>
    </div>
  );
  return { floor, switches };
}
