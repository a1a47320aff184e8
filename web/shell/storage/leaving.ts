/**
 * Saves whenever the page closes or is hidden, since a phone may discard a hidden page without notice.
 * The function that it returns saves once more, and stops.
 */
export function saveOnLeaving(save: () => void): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  addEventListener("pagehide", save, { signal });
  document.addEventListener("visibilitychange", () => document.hidden && save(), { signal });
  return () => {
    listening.abort();
    save();
  };
}
