import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Job } from "../../shell/engine.ts";
import { useJob } from "../../shell/useJob.ts";
import { beep } from "../beep.ts";
import { quickEngine } from "../engine.ts";
import { t } from "../strings.ts";
import type { Api } from "../worker.ts";
import { Measured } from "./Measured.tsx";

const BEAT_MS = 500;
const BEATS = 40;
/** The first beats only give the tempo. */
const COUNT_IN = 4;
/** A device makes taps late and never early, so a tap belongs to the beat before it for longer than to the next. */
const EARLIEST_MS = 150;
const SOUND = { pitch: 880, volume: 0.4 };

/** Plays a steady beat for 20 seconds, and measures how widely taps spread around it. */
export function TapTest({ onUse }: { onUse(scatter: number): void }): VNode {
  const [began, setBegan] = useState<number>();
  const [beat, setBeat] = useState(0);
  const [finished, setFinished] = useState<number[]>();
  const delays = useRef<number[]>([]);
  const audio = useRef<AudioContext | undefined>(undefined);
  const silence = (): void => {
    audio.current?.close();
    audio.current = undefined;
  };
  useEffect(() => silence, []);
  useEffect(() => {
    if (began === undefined) return;
    let frame = requestAnimationFrame(function tick(): void {
      const now = Math.floor((performance.now() - began) / BEAT_MS);
      setBeat(now);
      if (now <= BEATS) frame = requestAnimationFrame(tick);
      else {
        setFinished(delays.current);
        setBegan(undefined);
      }
    });
    return () => cancelAnimationFrame(frame);
  }, [began]);

  const start = (): void => {
    silence();
    audio.current = new AudioContext();
    const first = audio.current.currentTime;
    for (let each = 1; each <= BEATS; each++) beep(audio.current, first + (each * BEAT_MS) / 1000, SOUND);
    delays.current = [];
    setFinished(undefined);
    setBeat(0);
    setBegan(performance.now());
  };
  const tap = ({ timeStamp }: Event): void => {
    if (began === undefined) return;
    const nearest = Math.floor((timeStamp - began + EARLIEST_MS) / BEAT_MS);
    if (nearest > COUNT_IN) delays.current.push(timeStamp - began - nearest * BEAT_MS);
  };
  useEffect(() => {
    if (began === undefined) return;
    const onKey = (event: KeyboardEvent): void => {
      if (event.key.length > 1 || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      if (!event.repeat) tap(event);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [began, tap]);
  const measure = useMemo(
    (): Job<Api, number> | undefined => finished && ((api) => api.scatterFromTaps(Float64Array.from(finished))),
    [finished],
  );
  const job = useJob(quickEngine, measure);
  const secondsLeft = Math.ceil(((BEATS - beat) * BEAT_MS) / 1000);

  return (
    <>
      <p>{t.tapHint}</p>
      <button
        type="button"
        class={`tap-pad ${began !== undefined && beat % 2 ? "lit" : ""}`}
        data-repeats
        onPointerDown={tap}
        // A tap that comes just after the end must not start the test again.
        onClick={() => began === undefined && !finished && start()}
      >
        {began === undefined ? t.tapStates[finished ? "done" : "ready"] : t.tapNow(secondsLeft)}
      </button>
      {finished && (
        <div class="row">
          <Measured job={job} onUse={onUse} />
          <button type="button" onClick={() => setFinished(undefined)}>
            {t.tapAgain}
          </button>
        </div>
      )}
    </>
  );
}
