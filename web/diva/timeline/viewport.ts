import { batch, signal } from "@preact/signals";

const LEAST_SPAN = 1;

/** The stretch of a song that a timeline shows, in seconds. */
export class Viewport {
  readonly start = signal(0);
  readonly span;
  duration = 0;

  constructor(span: number) {
    this.span = signal(span);
  }

  moveTo(start: number): void {
    this.start.value = Math.max(0, Math.min(start, this.duration - this.span.peek()));
  }

  /** Zooms in by `factor`, about a point given as a fraction of the width. */
  zoom(factor: number, about = 0.5): void {
    const before = this.span.peek();
    batch(() => {
      this.span.value = Math.max(LEAST_SPAN, Math.min(before / factor, this.duration));
      this.moveTo(this.start.peek() + (before - this.span.peek()) * about);
    });
  }

  centreOn(time: number): void {
    this.moveTo(time - this.span.peek() / 2);
  }
}

/** The index of the first item at or after `time`, among items in order of time. */
export function indexFrom(items: readonly { time: number }[], time: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((items[middle]?.time ?? 0) < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The item that is nearest to `time`, if one is within `reach` of it. */
export function nearest<T extends { time: number }>(items: readonly T[], time: number, reach: number): T | undefined {
  const index = indexFrom(items, time);
  const distance = (item: T): number => Math.abs(item.time - time);
  const near = items.slice(Math.max(0, index - 1), index + 1).filter((item) => distance(item) <= reach);
  return near.sort((a, b) => distance(a) - distance(b))[0];
}
