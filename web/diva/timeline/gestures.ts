export interface Gestures {
  /** By a fraction of the width; positive is later. */
  pan(by: number): void;
  zoom(factor: number, about: number): void;
  tap(at: number): void;
}

/** A press that moves less than this many pixels is a tap. */
const TAP_SLOP = 6;
const KEY_PAN = 0.15;
export const ZOOM_STEP = 1.6;

/** Turns drags, pinches, the wheel and keys on an element into gestures, until the returned function is called. */
export function listen(element: HTMLElement, gestures: () => Gestures): () => void {
  const stop = new AbortController();
  const options = { signal: stop.signal, passive: false };
  const fraction = (x: number): number => (x - element.getBoundingClientRect().left) / element.clientWidth;
  const pointers = new Map<number, number>();
  let travelled = 0;

  const down = ({ pointerId, clientX }: PointerEvent): void => {
    travelled = pointers.size === 0 ? 0 : Number.POSITIVE_INFINITY;
    pointers.set(pointerId, clientX);
    element.setPointerCapture(pointerId);
  };
  const move = ({ pointerId, clientX }: PointerEvent): void => {
    const before = pointers.get(pointerId);
    if (before === undefined) return;
    pointers.set(pointerId, clientX);
    travelled += Math.abs(clientX - before);
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    const apart = (x: number, y: number): number => Math.max(20, Math.abs(x - y));
    if (other !== undefined) gestures().zoom(apart(clientX, other) / apart(before, other), fraction(other));
    else if (travelled > TAP_SLOP) gestures().pan((before - clientX) / element.clientWidth);
  };
  const up = ({ pointerId, clientX, type }: PointerEvent): void => {
    if (pointers.delete(pointerId) && type === "pointerup" && travelled <= TAP_SLOP) gestures().tap(fraction(clientX));
  };
  const wheel = (event: WheelEvent): void => {
    if (event.ctrlKey || event.metaKey) gestures().zoom(Math.exp(-event.deltaY / 200), fraction(event.clientX));
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) gestures().pan(event.deltaX / element.clientWidth);
    else return;
    event.preventDefault();
  };
  const key = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "ArrowLeft" || event.key === "ArrowRight")
      gestures().pan(event.key === "ArrowLeft" ? -KEY_PAN : KEY_PAN);
    else if (["+", "=", "-"].includes(event.key)) gestures().zoom(event.key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP, 0.5);
    else return;
    event.preventDefault();
  };

  element.addEventListener("pointerdown", down, options);
  element.addEventListener("pointermove", move, options);
  element.addEventListener("pointerup", up, options);
  element.addEventListener("pointercancel", up, options);
  element.addEventListener("wheel", wheel, options);
  element.addEventListener("keydown", key, options);
  return () => stop.abort();
}
