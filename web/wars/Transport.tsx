import { Pause, Play, StepBack, StepForward } from "lucide-preact";
import type { VNode } from "preact";
import { useCallback } from "preact/hooks";
import { grouped } from "../shell/numbers.ts";
import { IconButton } from "../shell/ui/buttons.tsx";
import { useShortcuts } from "../shell/ui/keys.ts";
import { pan, resetCamera, ZOOM_STEP, zoomBy } from "./camera.ts";
import { type Screening, SPEEDS, speed } from "./screening.ts";
import { t } from "./strings.ts";

const JUMP = 100;
const PAN = 0.15;

function step(screening: Screening, ticks: number): void {
  screening.pause();
  screening.seekBy(ticks);
}

function changeSpeed(by: number): void {
  speed.value = SPEEDS[SPEEDS.indexOf(speed.peek()) + by] ?? speed.peek();
}

function shortcuts(screening: Screening): Record<string, () => void> {
  return {
    " ": () => screening.toggle(),
    arrowleft: () => screening.seekBy(-JUMP),
    arrowright: () => screening.seekBy(JUMP),
    home: () => screening.seek(0),
    end: () => screening.seek(Number.POSITIVE_INFINITY),
    ",": () => step(screening, -1),
    ".": () => step(screening, 1),
    "[": () => changeSpeed(-1),
    "]": () => changeSpeed(1),
    "+": () => zoomBy(ZOOM_STEP),
    "=": () => zoomBy(ZOOM_STEP),
    "-": () => zoomBy(1 / ZOOM_STEP),
    "0": resetCamera,
    w: () => pan(0, PAN),
    a: () => pan(PAN, 0),
    s: () => pan(0, -PAN),
    d: () => pan(-PAN, 0),
  };
}

function Scrubber({ screening }: { screening: Screening }): VNode {
  const { ready, length } = screening.progress.value;
  const tick = screening.playhead.value;
  const shown = screening.frame.value?.tick ?? 0;
  const share = (ticks: number): string => `${(100 * ticks) / (length || 1)}%`;
  return (
    <>
      <input
        type="range"
        aria-label={t.tick}
        max={length}
        value={tick}
        style={{ "--played": share(Math.min(tick, ready)), "--ready": share(ready) }}
        onInput={(event) => screening.seek(event.currentTarget.valueAsNumber)}
      />
      <span class="clock small">
        {grouped(shown)}{" "}
        <span class="muted">{tick > ready ? t.onTheWayTo(grouped(tick)) : `/ ${grouped(length)}`}</span>
      </span>
    </>
  );
}

export function Transport({ screening }: { screening: Screening }): VNode {
  const playing = screening.playing.value;
  useShortcuts(
    useCallback(
      ({ key, repeat }) => {
        const act = shortcuts(screening)[key.toLowerCase()];
        if (!(repeat && key === " ")) act?.();
        return act !== undefined;
      },
      [screening],
    ),
  );
  return (
    <div class="transport" data-repeats>
      <IconButton icon={StepBack} label={t.stepBack} onClick={() => step(screening, -1)} />
      <IconButton
        class="icon primary"
        icon={playing ? Pause : Play}
        label={playing ? t.pause : t.play}
        onClick={() => screening.toggle()}
      />
      <IconButton icon={StepForward} label={t.stepForward} onClick={() => step(screening, 1)} />
      <Scrubber screening={screening} />
      <select
        aria-label={t.speed}
        value={speed.value}
        onChange={(event) => {
          speed.value = Number(event.currentTarget.value);
        }}
      >
        {SPEEDS.map((each) => (
          <option key={each} value={each}>
            {each}×
          </option>
        ))}
      </select>
    </div>
  );
}
