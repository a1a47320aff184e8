import { effect } from "@preact/signals";
import { beep } from "../beep.ts";
import type { Study } from "../study.ts";
import type { Playhead } from "../timeline/playhead.ts";
import { indexFrom } from "../timeline/viewport.ts";

/** Sounds are handed to the audio clock this far ahead, so that a slow frame does not make them late. */
const AHEAD_SECONDS = 0.15;
const WARNING_SECONDS = 0.8;
const SOUNDS = {
  note: { pitch: 520, volume: 0.15 },
  decision: { pitch: 1040, volume: 0.4 },
  mistake: { pitch: 200, volume: 0.4 },
  warning: { pitch: 1560, volume: 0.12 },
};

/** Ticks on each note, and chimes before each decision, until the returned function is called. */
export function soundCues({ decisions, moments }: Study, playhead: Playhead): () => void {
  const decided = new Map(
    decisions.map(({ time, is_mistake }) => [time, is_mistake ? SOUNDS.mistake : SOUNDS.decision]),
  );
  const notes = moments.map(({ time }) => ({ time, sound: decided.get(time) ?? SOUNDS.note }));
  const warnings = decisions.map(({ time }) => ({ time: time - WARNING_SECONDS, sound: SOUNDS.warning }));
  const cues = [...notes, ...warnings].sort((a, b) => a.time - b.time);

  let audio: AudioContext | undefined;
  let scheduledTo = 0;
  const stop = effect(() => {
    const now = playhead.time.value;
    if (!playhead.playing.value) return;
    // Made only now, within the press of Play, since Safari allows no sound before one.
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
    const until = now + AHEAD_SECONDS;
    const from = scheduledTo < now - AHEAD_SECONDS || scheduledTo > until ? now : scheduledTo;
    for (const { time, sound } of cues.slice(indexFrom(cues, from), indexFrom(cues, until))) {
      beep(audio, audio.currentTime + Math.max(0, time - now) / playhead.speed.peek(), sound);
    }
    scheduledTo = until;
  });
  return () => {
    stop();
    audio?.close();
  };
}
