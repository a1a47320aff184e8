import type { VNode } from "preact";
import { replaceRoute } from "../../shell/router.ts";
import { Button } from "../../shell/ui/buttons.tsx";
import { hunterOf, withHunter } from "../hunter.ts";
import { toParams } from "../link.ts";
import { herHunter, remember } from "../remembered.ts";
import { t } from "../strings.ts";
import type { Asking } from "./asking.ts";

/** Says what in this search is not the player's own. */
export function Borrowed({ game, search, change }: Asking): VNode {
  const params = toParams({ ...search, given: {} }, game.blank);
  const hers = herHunter(game.id);
  const { charms, ...gear } = search.given;
  const hasGear = Object.keys(gear).length > 0;
  return (
    <>
      {hunterOf(params) !== hers && (
        <div class="row borrowed filters small">
          <p class="grow">{t.otherHunter}</p>
          <Button onClick={() => replaceRoute("armor", withHunter(toParams(search, game.blank), hers))}>
            {t.useMyFilters}
          </Button>
          <Button onClick={() => remember(game.id, params)}>{t.keepFilters}</Button>
        </div>
      )}
      {(charms || hasGear) && (
        <div class="row borrowed given small">
          <p class="grow">{hasGear || !charms ? t.borrowedGear : t.borrowed(charms.length)}</p>
          <Button onClick={() => change({ given: {} })}>{t.useMine}</Button>
        </div>
      )}
    </>
  );
}
