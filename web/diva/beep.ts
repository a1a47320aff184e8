export interface Sound {
  pitch: number;
  volume: number;
}

/** Plays a short tone at a time on the audio clock. */
export function beep(audio: AudioContext, at: number, { pitch, volume }: Sound): void {
  const tone = new OscillatorNode(audio, { frequency: pitch, type: "triangle" });
  const envelope = new GainNode(audio, { gain: volume });
  envelope.gain.setTargetAtTime(0, at, 0.025);
  tone.connect(envelope).connect(audio.destination);
  tone.start(at);
  tone.stop(at + 0.2);
}
