import { notify } from "../../shell/notices.ts";
import { t as shell } from "../../shell/strings.ts";
import { quickEngine } from "../engine.ts";
import type { Route } from "../pkg/engine.js";
import { sheets } from "../shelves.ts";
import { t } from "../strings.ts";
import type { Request } from "../study.ts";
import { changeView } from "../view.ts";

/** Keeps the player's own sheet for a chart, and shows its route. */
export function keepSheet(id: string, sheet: string): void {
  sheets.put(id, sheet);
  changeView({ showing: "mine" });
}

/** Keeps a route as the player's own, with the remarks of the sheet that it was changed from. */
export async function keepRoute(id: string, request: Request, route: Route, changed = ""): Promise<void> {
  keepSheet(id, await quickEngine.run((api) => api.writeLines(request, route, changed)));
}

/** Whether the player has no route of her own for a chart, or agrees to give it up. */
export const mayReplaceRoute = (id: string): boolean => !sheets.items?.has(id) || confirm(t.replaceMine);

export function discardRoute(id: string, sheet: string): void {
  sheets.remove(id);
  changeView({ showing: "best" });
  notify({ text: t.discarded, actions: [{ label: shell.undo, run: () => keepSheet(id, sheet) }] });
}
