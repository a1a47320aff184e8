import { effect } from "@preact/signals";
import type { Route } from "./pkg/engine.js";
import type { Playhead } from "./timeline/playhead.ts";
import { indexFrom } from "./timeline/viewport.ts";

/** Sounds are handed to the audio clock this far ahead, so that a slow frame does not make them late. */
const AHEAD_SECONDS = 0.15;
const WARNING_SECONDS = 0.8;
const PITCH = { note: 520, decision: 1040, mistake: 200, warning: 1560 };

function beep(audio: AudioContext, at: number, pitch: number, volume: number): void {
  const tone = new OscillatorNode(audio, { frequency: pitch, type: "triangle" });
  const envelope = new GainNode(audio, { gain: volume });
  envelope.gain.setTargetAtTime(0, at, 0.025);
  tone.connect(envelope).connect(audio.destination);
  tone.start(at);
  tone.stop(at + 0.2);
}

/** Ticks on each note, and chimes before each passage, until the returned function is called. */
export function soundCues(route: Route, playhead: Playhead): () => void {
  const decided = new Map(route.decisions.map((decision) => [decision.time, decision]));
  const notes = route.moments.map(({ time }) => {
    const decision = decided.get(time);
    if (!decision) return { time, pitch: PITCH.note, volume: 0.15 };
    return { time, pitch: decision.mistake ? PITCH.mistake : PITCH.decision, volume: 0.4 };
  });
  const warnings = route.decisions
    .filter((decision) => decision.opens_passage)
    .map(({ time }) => ({ time: time - WARNING_SECONDS, pitch: PITCH.warning, volume: 0.12 }));
  const sounds = [...notes, ...warnings].sort((a, b) => a.time - b.time);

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
    for (const { time, pitch, volume } of sounds.slice(indexFrom(sounds, from), indexFrom(sounds, until))) {
      beep(audio, audio.currentTime + Math.max(0, time - now) / playhead.speed.peek(), pitch, volume);
    }
    scheduledTo = until;
  });
  return () => {
    stop();
    audio?.close();
  };
}
