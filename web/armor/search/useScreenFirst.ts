import type { RefObject } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";

/** A card that has not been laid out has a guessed height, so those just below the screen count as on it. */
const SLACK_PIXELS = 120;

/**
 * When a list's content changes, leaves the items below the screen to be laid out once the rest has been painted.
 * `content-visibility: auto` alone is not enough: Chromium lays out a screen and a half ahead before it paints.
 */
export function useScreenFirst(list: RefObject<HTMLElement | null>, selector: string, content: unknown): void {
  const items = (): HTMLElement[] => [...(list.current?.querySelectorAll<HTMLElement>(selector) ?? [])];
  useLayoutEffect(() => {
    const rest = items().slice(1);
    for (const item of rest) item.classList.add("put-off");
    for (const item of rest) {
      if (item.getBoundingClientRect().top > innerHeight + SLACK_PIXELS) break;
      item.classList.remove("put-off");
    }
  }, [content]);
  useEffect(() => {
    for (const item of items()) item.classList.remove("put-off");
  }, [content]);
}
