import { signal } from "@preact/signals";

const MOST_ZOOM = 24;
/** The factor of one press of a button or a key. */
export const ZOOM_STEP = 1.6;

/** What part of the world is in view. The centre is in shares of the world's side, and zoom 1 shows it all. */
export const camera = signal({ x: 0.5, y: 0.5, zoom: 1 });

export function aim(x: number, y: number, zoom: number): void {
  const within = (value: number): number => Math.min(Math.max(value, 0.5 / zoom), 1 - 0.5 / zoom);
  camera.value = { x: within(x), y: within(y), zoom };
}

export const resetCamera = (): void => aim(0.5, 0.5, 1);

/** Drags the world by shares of the view's side. */
export function pan(right: number, down: number): void {
  const { x, y, zoom } = camera.peek();
  aim(x - right / zoom, y - down / zoom, zoom);
}

/** Zooms about a point, given in shares of the view's side from its centre. */
export function zoomBy(factor: number, right = 0, down = 0): void {
  const { x, y, zoom } = camera.peek();
  const next = Math.min(Math.max(zoom * factor, 1), MOST_ZOOM);
  const shift = 1 / zoom - 1 / next;
  aim(x + right * shift, y + down * shift, next);
}

/** Lets drags, pinches, double clicks and the wheel on a square element move the camera. */
export function followGestures(element: HTMLElement, signal: AbortSignal): void {
  const pointers = new Map<number, [number, number]>();
  const placeOf = ({ clientX, clientY }: MouseEvent): [number, number] => {
    const { left, top, width } = element.getBoundingClientRect();
    return [(clientX - left) / width - 0.5, (clientY - top) / width - 0.5];
  };
  const on = <K extends keyof HTMLElementEventMap>(type: K, listener: (event: HTMLElementEventMap[K]) => void): void =>
    element.addEventListener(type, listener, { signal, passive: false });

  on("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
  });
  on("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    const to = placeOf(event);
    if (!from) return;
    pointers.set(event.pointerId, to);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return pan(to[0] - from[0], to[1] - from[1]);
    const reach = ([x, y]: [number, number]): number => Math.hypot(x - other[0], y - other[1]) || 0.01;
    zoomBy(reach(to) / reach(from), ...other);
  });
  for (const type of ["pointerup", "pointercancel"] as const) on(type, (event) => pointers.delete(event.pointerId));
  // One finger scrolls the page while the whole world is in view, but two must stay a pinch.
  on("touchmove", (event) => event.touches.length > 1 && event.preventDefault());
  on("dblclick", (event) => zoomBy(2, ...placeOf(event)));
  on("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    zoomBy(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), ...placeOf(event));
  });
}
