import { type Dials, type View, view, viewOfThisTab, views } from "./shelves.ts";

const LATEST = "current";

export const DEFAULT_DIALS: Dials = {
  style: "greedy",
  timing: "cool",
  objective: "score",
  rules: "arcade",
  old_cabinet: false,
  max_mistakes: undefined,
  min_life: undefined,
  release_frames: undefined,
  margin: undefined,
};

const FIRST_VIEW: View = { dials: DEFAULT_DIALS, hands: "human", showing: "best", lag: 0 };

function show(next: View): void {
  view.value = next;
  viewOfThisTab.write(next);
}

export async function loadView(): Promise<void> {
  const latest = (await views.load()).get(LATEST);
  if (!view.peek()) show(viewOfThisTab.read() ?? latest ?? FIRST_VIEW);
}

export function changeView(change: Partial<View>): void {
  const next = { ...(view.peek() ?? FIRST_VIEW), ...change };
  show(next);
  // What the player has measured in another tab stays until she sets it again.
  const { scatter, lag } = views.items?.get(LATEST) ?? next;
  views.put(LATEST, { ...next, scatter, lag, ...change });
}

/** Another best route has other stages, so a stage that is on show gives way to it. */
export function changeSearch(change: Partial<View>): void {
  changeView({ ...change, showing: view.peek()?.showing === "mine" ? "mine" : "best" });
}

export function turnDials(change: Partial<Dials>): void {
  changeSearch({ dials: { ...(view.peek() ?? FIRST_VIEW).dials, ...change } });
}

/** A limit on mistakes belongs to one chart's curve, so it does not carry over. */
export function openChart(chart: string | undefined): void {
  changeView({ chart, showing: "best", dials: { ...(view.peek() ?? FIRST_VIEW).dials, max_mistakes: undefined } });
}
