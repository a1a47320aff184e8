import { safeParse } from "valibot";
import { type Dials, THIS_TAB, View, view, views } from "./shelves.ts";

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

function recall(): View | undefined {
  try {
    const parsed = safeParse(View, JSON.parse(sessionStorage.getItem(THIS_TAB) ?? "null"));
    return parsed.success ? parsed.output : undefined;
  } catch {
    return undefined;
  }
}

function show(next: View): void {
  view.value = next;
  try {
    sessionStorage.setItem(THIS_TAB, JSON.stringify(next));
  } catch {
    // A reload then opens the view that was changed last.
  }
}

export async function loadView(): Promise<void> {
  const latest = (await views.load()).get(LATEST);
  if (!view.peek()) show(recall() ?? latest ?? FIRST_VIEW);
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
