import type { Locator } from "@playwright/test";

type Finger = [from: number, to: number];

/** Slides fingers across an element, each between two offsets in pixels from its middle. */
export async function slide(element: Locator, ...fingers: Finger[]): Promise<void> {
  await element.scrollIntoViewIfNeeded();
  const { x = 0, y = 0, width = 0, height = 0 } = (await element.boundingBox()) ?? {};
  const devtools = await element.page().context().newCDPSession(element.page());
  const at = (end: 0 | 1) => fingers.map((finger, id) => ({ id, x: x + width / 2 + finger[end], y: y + height / 2 }));
  await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  await devtools.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(1) });
  await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** Spreads two fingers to three times their distance. */
export const pinch = (element: Locator): Promise<void> => slide(element, [-30, -90], [30, 90]);

/** Scrolls the page with a finger that starts on an element. */
export async function swipeUp(element: Locator): Promise<void> {
  await element.scrollIntoViewIfNeeded();
  const { x = 0, y = 0, width = 0, height = 0 } = (await element.boundingBox()) ?? {};
  const devtools = await element.page().context().newCDPSession(element.page());
  const start = { x: x + width / 2, y: y + height / 2 };
  await devtools.send("Input.synthesizeScrollGesture", { ...start, yDistance: -60, gestureSourceType: "touch" });
}
