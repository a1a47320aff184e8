import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { notify } from "../../shell/notices.ts";
import { Button } from "../../shell/ui/buttons.tsx";
import { Checkbox, NumberField, Select } from "../../shell/ui/fields.tsx";
import type { Tempo } from "../shelves.ts";
import { t } from "../strings.ts";
import type { Playhead } from "../timeline/playhead.ts";
import { snapAll, tidy } from "./notes.ts";
import { currentWork, edit } from "./work.ts";

/** Lines to a beat, named as note lengths. */
const DIVISIONS: Record<string, string> = { 1: "1/4", 2: "1/8", 3: "1/12", 4: "1/16", 6: "1/24", 8: "1/32" };
/** A longer pause than this begins a new measurement of the tempo. */
const TAP_GAP_MS = 2500;
const BPM = { min: 20, max: 1000 };

export function TempoPanel({ playhead }: { playhead: Playhead }): VNode {
  const { tempo, notes, lag, video_start } = currentWork();
  const change = (part: Partial<Tempo>): void => edit({ tempo: { ...tempo, ...part } });
  const taps = useRef<number[]>([]);

  const tapTempo = ({ timeStamp }: Event): void => {
    if (timeStamp - (taps.current.at(-1) ?? 0) > TAP_GAP_MS) taps.current = [];
    const beats = taps.current.push(timeStamp) - 1;
    const speed = playhead.playing.value ? playhead.speed.value : 1;
    const bpm = (60_000 * beats) / (timeStamp - (taps.current[0] ?? 0)) / speed;
    if (bpm >= BPM.min && bpm <= BPM.max) change({ bpm: Math.round(bpm) });
  };
  const snap = (): void => {
    const snapped = snapAll(notes, tempo);
    edit({ notes: snapped.notes });
    if (snapped.stayed > 0) notify({ text: t.stayed(snapped.stayed) });
  };

  return (
    <section class="card stack">
      <h3>{t.tempo}</h3>
      <div class="fields">
        <NumberField label={t.bpm} {...BPM} step="any" value={tempo.bpm} onChange={(bpm) => bpm && change({ bpm })} />
        <Button data-repeats onClick={tapTempo}>
          {t.tapTempo}
        </Button>
        <NumberField
          label={t.firstBeat}
          min={0}
          max={3600}
          step="any"
          value={tempo.first_beat}
          onChange={(first_beat = 0) => change({ first_beat })}
        />
        <Button onClick={() => change({ first_beat: tidy(playhead.now()) })}>{t.beatHere}</Button>
        <Select
          label={t.grid}
          choices={DIVISIONS}
          value={String(tempo.division)}
          onChange={(division) => change({ division: Number(division) })}
        />
        <Button disabled={notes.length === 0} onClick={snap}>
          {t.snapAll}
        </Button>
        <div class="wide">
          <Checkbox label={t.snap} value={tempo.snap} onChange={(snap) => change({ snap })} />
        </div>
        <NumberField
          label={t.videoStart}
          min={-600}
          max={36_000}
          step="any"
          value={video_start}
          onChange={(start = 0) => edit({ video_start: start })}
        />
        <NumberField label={t.lag} min={-500} max={500} value={lag} onChange={(value = 0) => edit({ lag: value })} />
      </div>
    </section>
  );
}
