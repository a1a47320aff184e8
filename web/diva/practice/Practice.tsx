import { SkipBack, SkipForward } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { signed } from "../../shell/numbers.ts";
import { preference } from "../../shell/preferences.ts";
import { saveOnLeaving } from "../../shell/storage/leaving.ts";
import { IconButton } from "../../shell/ui/buttons.tsx";
import { Checkbox, NumberField, Select } from "../../shell/ui/fields.tsx";
import { Facts } from "../Facts.tsx";
import { Pads } from "../Pads.tsx";
import type { Judgement, RatedPassage } from "../pkg/engine.js";
import { type Note, places } from "../shelves.ts";
import { t } from "../strings.ts";
import { type Playhead, usePlayhead } from "../timeline/playhead.ts";
import { Timeline, Transport } from "../timeline/Timeline.tsx";
import { Viewport } from "../timeline/viewport.ts";
import type { Answer } from "../useRoutes.ts";
import { changeView } from "../view.ts";
import { spanOf } from "../words.ts";
import { Cue } from "./Cue.tsx";
import { soundCues } from "./cues.ts";
import { placeOf, RUN_UP_SECONDS } from "./place.ts";
import { Recorder } from "./recorder.ts";

/** A loop goes on this long after its passage. */
const RUN_OUT_SECONDS = 1;
/** The place is saved this often while it changes. */
const SAVE_EVERY_MS = 1000;

const sound = preference("diva-sound", ["on", "off"], "on");

interface Props {
  id: string;
  notes: Note[];
  answer: Answer;
  lag: number;
  /** The control that chooses the route on show. */
  choice: VNode;
}

export function Practice({ id, notes, answer, lag, choice }: Props): VNode {
  const { study } = answer;
  const playhead = usePlayhead();
  const viewport = useMemo(() => new Viewport(Math.max(5, Math.min(innerWidth, 1400) / 130)), []);
  const recorder = useMemo(() => new Recorder(answer), [answer]);
  const [loop, setLoop] = useState(placeOf(id).loop);
  const passage = study.passages.find(({ from, to }) => loop !== undefined && from <= loop && loop <= to);
  const isAudible = sound.value === "on";
  useEffect(() => (isAudible ? soundCues(study, playhead) : undefined), [isAudible, study, playhead]);
  useLayoutEffect(() => {
    const { time, speed } = placeOf(id);
    playhead.duration = study.duration;
    playhead.setSpeed(speed);
    playhead.seek(time);
  }, [id, playhead, study]);
  useSavedPlace(id, playhead, loop);

  playhead.loop = passage && loopOf(passage);
  playhead.onStart = (time) => recorder.begin(Math.max(time, passage?.from ?? 0), passage?.to ?? study.duration);
  playhead.onStop = (time) => recorder.end(time);
  const chooseLoop = (value: string): void => {
    const chosen = study.passages[Number(value) - 1];
    playhead.pause();
    setLoop(chosen?.to);
    if (chosen) playhead.seek(loopOf(chosen).from);
  };
  const skip = (forwards: boolean): void => {
    const now = playhead.now();
    const starts = study.decisions.map(({ time }) => time - RUN_UP_SECONDS);
    const to = forwards ? starts.find((time) => time > now + 0.01) : (starts.findLast((time) => time < now - 0.5) ?? 0);
    if (to !== undefined) playhead.seek(to);
  };

  return (
    <div class="practice">
      <Cue study={study} playhead={playhead} />
      <section class="card flush" aria-label={t.timeline}>
        <Timeline scene={{ ...study, notes }} viewport={viewport} playhead={playhead} />
        <Verdict recorder={recorder} />
      </section>
      <Pads
        onPress={(target, event) => recorder.note(target, playhead.timeOf(event, lag), true)}
        onRelease={(target, event) => recorder.note(target, playhead.timeOf(event, lag), false)}
      />
      <div class="row centred transport" data-repeats>
        <IconButton icon={SkipBack} label={t.previousDecision} onClick={() => skip(false)} />
        <Transport playhead={playhead} />
        <IconButton icon={SkipForward} label={t.nextDecision} onClick={() => skip(true)} />
      </div>
      <Result recorder={recorder} />
      <div class="card fields">
        <Select
          label={t.loop}
          choices={
            {
              0: t.wholeSong,
              ...Object.fromEntries(
                study.passages.map((each, index) => [index + 1, `${spanOf(each)} (${signed(each.gain)})`]),
              ),
            } as Record<string, string>
          }
          value={String(passage ? study.passages.indexOf(passage) + 1 : 0)}
          onChange={chooseLoop}
        />
        {choice}
        <NumberField
          label={t.lag}
          min={-500}
          max={500}
          value={lag}
          onChange={(value = 0) => changeView({ lag: value })}
        />
        <div class="wide">
          <Checkbox
            label={t.sound}
            value={isAudible}
            onChange={(on) => {
              sound.value = on ? "on" : "off";
            }}
          />
        </div>
      </div>
    </div>
  );
}

const loopOf = ({ from, to }: RatedPassage): { from: number; to: number } => ({
  from: Math.max(0, from - RUN_UP_SECONDS),
  to: to + RUN_OUT_SECONDS,
});

/** Saves the place whenever it has changed, and on leaving. */
function useSavedPlace(id: string, playhead: Playhead, loop: number | undefined): void {
  const isPlaying = playhead.playing.value;
  const speed = playhead.speed.value;
  useLayoutEffect(() => {
    let saved = placeOf(id);
    const save = (): void => {
      const place = { time: playhead.time.peek(), speed: playhead.speed.peek(), loop };
      if (place.time !== saved.time || place.speed !== saved.speed || loop !== saved.loop) places.put(id, place);
      saved = place;
    };
    save();
    const timer = setInterval(save, SAVE_EVERY_MS);
    const stop = saveOnLeaving(save);
    return () => {
      clearInterval(timer);
      stop();
    };
  }, [id, playhead, loop, speed, isPlaying]);
}

const nameOf = (judgement: Judgement): string => (judgement.startsWith("wrong") ? "WRONG" : judgement.toUpperCase());

/** The verdict on the latest press, or between attempts, how the last one went. */
function Verdict({ recorder }: { recorder: Recorder }): VNode | null {
  const verdict = recorder.verdict.value;
  const attempt = recorder.attempt.value;
  const text = verdict ? nameOf(verdict) : attempt && `${t.lastAttempt}: ${signed(attempt.against_the_route)}`;
  return text ? <b class="verdict badge">{text}</b> : null;
}

function Result({ recorder }: { recorder: Recorder }): VNode {
  const attempt = recorder.attempt.value;
  const names = attempt?.notes.map(({ judgement }) => nameOf(judgement)) ?? [];
  return (
    <section class="card" aria-label={t.lastAttempt} aria-live="polite">
      {attempt ? (
        <Facts
          facts={[
            [t.againstRoute, signed(attempt.against_the_route)],
            [t.asPlanned, `${attempt.as_planned} / ${attempt.notes.length}`],
            ...[...new Set(["COOL", "FINE", ...names])].map((name): [string, number] => [
              name,
              names.filter((each) => each === name).length,
            ]),
          ]}
        />
      ) : (
        <p class="small muted">{t.practiceHint}</p>
      )}
    </section>
  );
}
