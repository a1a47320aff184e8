import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";

/** A position in a song that runs in real time: by a video's clock if there is a video, and otherwise by its own. */
export class Playhead {
  readonly time = signal(0);
  readonly playing = signal(false);
  readonly speed = signal(1);
  duration = 0;
  video?: HTMLVideoElement;
  /** Where in the video the song begins. */
  videoStart = 0;
  #anchor = { time: 0, at: 0 };
  #frame = 0;
  #wakeLock?: Promise<WakeLockSentinel | undefined>;

  /** The position at this very moment; `time` is that of the last frame drawn. */
  now(): number {
    if (this.video) return this.video.currentTime - this.videoStart;
    if (!this.playing.peek()) return this.time.peek();
    return this.#anchor.time + ((performance.now() - this.#anchor.at) / 1000) * this.speed.peek();
  }

  seek(time: number): void {
    this.time.value = Math.max(0, Math.min(time, this.duration));
    this.#anchor = { time: this.time.peek(), at: performance.now() };
    if (this.video) this.video.currentTime = this.time.peek() + this.videoStart;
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
    this.video?.play().catch(() => this.pause());
    // Hands that practise are not on the screen, which would go dark.
    this.#wakeLock = navigator.wakeLock?.request("screen").catch(() => undefined);
    const tick = (): void => {
      this.time.value = Math.min(this.now(), this.duration);
      if (this.time.peek() < this.duration) this.#frame = requestAnimationFrame(tick);
      else this.pause();
    };
    tick();
  }

  pause(): void {
    cancelAnimationFrame(this.#frame);
    this.playing.value = false;
    this.video?.pause();
    this.#wakeLock?.then((lock) => lock?.release());
  }
}

/** Whether a key press is meant for a field or a dialog, and so is no shortcut. */
export const isTyping = ({ target }: KeyboardEvent): boolean =>
  target instanceof Element && target.closest("dialog, select, input:not([type=range], [type=checkbox])") !== null;

/** A playhead that the space bar starts and stops, and that stops when its page goes. */
export function usePlayhead(): Playhead {
  const playhead = useMemo(() => new Playhead(), []);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const pressesControl = (event.target as Element).matches(
        "button:not(.pad, [role=tab]), summary, [type=checkbox], video",
      );
      if (event.code !== "Space" || isTyping(event) || pressesControl) return;
      event.preventDefault();
      if (!event.repeat) playhead.toggle();
    };
    addEventListener("keydown", onKey);
    return () => {
      removeEventListener("keydown", onKey);
      playhead.pause();
    };
  }, [playhead]);
  return playhead;
}
