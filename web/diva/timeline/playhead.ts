import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { useShortcuts } from "../../shell/ui/keys.ts";

export const SPEEDS = [0.25, 0.5, 0.75, 1];

/** A position in a song that runs in real time: by a video's clock if there is a video, and otherwise by its own. */
export class Playhead {
  readonly time = signal(0);
  readonly playing = signal(false);
  readonly speed = signal(1);
  duration = 0;
  video?: HTMLVideoElement;
  /** A stretch that is played over and over. */
  loop?: { from: number; to: number };
  /** These hear where each unbroken stretch of playing starts and stops. */
  onStart?: (time: number) => void;
  onStop?: (time: number) => void;
  #videoStart = 0;
  #anchor = { time: 0, at: 0 };
  #frame = 0;
  #wakeLock?: Promise<WakeLockSentinel | undefined>;

  /** The position at this very moment; `time` is that of the last frame drawn. */
  now(): number {
    if (!this.playing.peek()) return this.time.peek();
    if (this.video) return this.video.currentTime - this.#videoStart;
    return this.#anchor.time + ((performance.now() - this.#anchor.at) / 1000) * this.speed.peek();
  }

  /** The position that a press was meant for, if presses come `lag` milliseconds late. */
  timeOf({ timeStamp }: Event, lag: number): number {
    const late = this.playing.peek() ? (lag + performance.now() - timeStamp) / 1000 : 0;
    return this.now() - late * this.speed.peek();
  }

  seek(time: number): void {
    const isPlaying = this.playing.peek();
    if (isPlaying) this.onStop?.(this.now());
    this.time.value = Math.max(0, Math.min(time, this.duration));
    this.#anchor = { time: this.time.peek(), at: performance.now() };
    if (this.video) this.video.currentTime = this.time.peek() + this.#videoStart;
    if (isPlaying) this.onStart?.(this.time.peek());
  }

  /** Says where in the video the song begins, and moves the video to match. */
  setVideoStart(seconds: number): void {
    const time = this.now();
    this.#videoStart = seconds;
    this.seek(time);
  }

  setSpeed(speed: number): void {
    this.#anchor = { time: this.now(), at: performance.now() };
    this.speed.value = speed;
    if (this.video) this.video.playbackRate = speed;
  }

  toggle(): void {
    if (this.playing.peek()) this.pause();
    else this.play();
  }

  play(): void {
    if (this.playing.peek()) return;
    if (this.time.peek() >= this.duration) this.seek(0);
    this.#anchor = { time: this.time.peek(), at: performance.now() };
    this.playing.value = true;
    this.onStart?.(this.time.peek());
    this.video?.play().catch(() => this.pause());
    // Hands that practise are not on the screen, which would go dark.
    this.#wakeLock = navigator.wakeLock?.request("screen").catch(() => undefined);
    const tick = (): void => {
      if (this.loop && this.now() >= Math.min(this.loop.to, this.duration)) this.seek(this.loop.from);
      this.time.value = Math.min(this.now(), this.duration);
      if (this.time.peek() < this.duration) this.#frame = requestAnimationFrame(tick);
      else this.pause();
    };
    tick();
  }

  pause(): void {
    if (this.playing.peek()) this.onStop?.(this.now());
    cancelAnimationFrame(this.#frame);
    this.playing.value = false;
    this.video?.pause();
    this.#wakeLock?.then((lock) => lock?.release());
  }
}

/** A playhead that the space bar starts and stops, and that stops when its page goes. */
export function usePlayhead(): Playhead {
  const playhead = useMemo(() => new Playhead(), []);
  useShortcuts(({ code, repeat }) => {
    if (code === "Space" && !repeat) playhead.toggle();
    return code === "Space";
  });
  useEffect(() => () => playhead.pause(), [playhead]);
  return playhead;
}
