import { effect } from "@preact/signals";
import { Maximize2, Pause, Play, ZoomIn, ZoomOut } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { theme } from "../../shell/preferences.ts";
import { Button, IconButton } from "../../shell/ui/buttons.tsx";
import { useSize } from "../../shell/ui/useSize.ts";
import { clock } from "../clock.ts";
import { t } from "../strings.ts";
import { type Gestures, listen, ZOOM_STEP } from "./gestures.ts";
import { heightOf, Painter, type Scene } from "./paint.ts";
import { type Playhead, SPEEDS } from "./playhead.ts";
import type { Viewport } from "./viewport.ts";

/** Where the playhead stands, as a fraction of the width. */
const PLAYHEAD_AT = 0.3;
const TAP_REACH_PIXELS = 16;

interface Props {
  scene: Scene;
  viewport: Viewport;
  /** With one, the song scrolls past it, and dragging moves it. */
  playhead?: Playhead;
  /** `reach` is how far from `time` a finger may have meant. */
  onTap?(time: number, reach: number): void;
}

export function Timeline({ scene, viewport, playhead, onTap }: Props): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width } = useSize(canvas);
  const height = heightOf(scene);
  viewport.duration = scene.duration;
  if (playhead) playhead.duration = scene.duration;
  const start = (): number =>
    playhead ? playhead.time.value - viewport.span.value * PLAYHEAD_AT : viewport.start.value;

  useEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen || width === 0) return;
    const ratio = devicePixelRatio;
    Object.assign(pen.canvas, { width: Math.round(width * ratio), height: Math.round(height * ratio) });
    const colours = new Map<string, string>();
    const colour = (token: string): string => {
      const key = theme.value + token;
      if (!colours.has(key)) colours.set(key, getComputedStyle(pen.canvas).getPropertyValue(`--${token}`));
      return colours.get(key) ?? "";
    };
    return effect(() => {
      pen.setTransform(ratio, 0, 0, ratio, 0, 0);
      pen.clearRect(0, 0, width, height);
      const frame = { start: start(), span: viewport.span.value, width, playhead: playhead?.time.value, colour };
      new Painter(pen, scene, frame).paint();
    });
  });

  const gestures = useRef<Gestures>(undefined as never);
  gestures.current = {
    pan: (by) => {
      const seconds = by * viewport.span.value;
      if (playhead) playhead.seek(playhead.time.value + seconds);
      else viewport.moveTo(start() + seconds);
    },
    zoom: (factor, about) => viewport.zoom(factor, about),
    tap: (at) => onTap?.(start() + at * viewport.span.value, (TAP_REACH_PIXELS / width) * viewport.span.value),
  };
  useEffect(() => (canvas.current ? listen(canvas.current, () => gestures.current) : undefined), []);

  return (
    <div class="timeline">
      <canvas ref={canvas} style={{ height: `${height}px` }} tabIndex={0} role="img" aria-label={t.timelineHint} />
      <div class="row" data-repeats>
        <Position viewport={viewport} playhead={playhead} duration={scene.duration} />
        <IconButton icon={ZoomOut} label={t.zoomOut} onClick={() => viewport.zoom(1 / ZOOM_STEP)} />
        <IconButton icon={ZoomIn} label={t.zoomIn} onClick={() => viewport.zoom(ZOOM_STEP)} />
        {!playhead && <IconButton icon={Maximize2} label={t.wholeSong} onClick={() => viewport.zoom(0)} />}
      </div>
    </div>
  );
}

function Position({ viewport, playhead, duration }: Omit<Props, "scene"> & { duration: number }): VNode {
  const time = (playhead?.time ?? viewport.start).value;
  return (
    <>
      <span class="clock small muted">{clock(time)}</span>
      <input
        class="grow"
        type="range"
        aria-label={t.position}
        aria-valuetext={clock(time)}
        max={playhead ? duration : Math.max(0, duration - viewport.span.value)}
        step="any"
        value={time}
        onInput={({ currentTarget: { valueAsNumber: to } }) => (playhead ? playhead.seek(to) : viewport.moveTo(to))}
      />
    </>
  );
}

/** The play button and the speed. */
export function Transport({ playhead }: { playhead: Playhead }): VNode {
  const playing = playhead.playing.value;
  return (
    <>
      <Button class="primary play" data-repeats icon={playing ? Pause : Play} onClick={() => playhead.toggle()}>
        {playing ? t.pause : t.play}
      </Button>
      <select
        aria-label={t.speed}
        value={playhead.speed.value}
        onChange={({ currentTarget: select }) => playhead.setSpeed(Number(select.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
    </>
  );
}
