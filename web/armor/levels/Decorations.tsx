import { Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { Button } from "../../shell/ui/buttons.tsx";
import { Checkbox } from "../../shell/ui/fields.tsx";
import { changeGear, gearOf, offerUndo, reportImport } from "../belongings.ts";
import { askEngine } from "../engine.ts";
import { Importer } from "../fields/Importer.tsx";
import { TallyField } from "../fields/TallyField.tsx";
import { bound } from "../search/asking.ts";
import { t } from "../strings.ts";
import type { LevelsAsking } from "./Filters.tsx";

const MOST_OF_ONE = 999;

/** How many the player has of each decoration. */
export function Decorations(asking: LevelsAsking): VNode {
  const { game } = asking;
  const { decorations } = gearOf(game);
  /** A list's counts take the place of hers. Those that it does not name stay. */
  const read = async (name: string, bytes: Uint8Array): Promise<void> => {
    const [counts, warnings] = await askEngine(game.tables, (api) => api.readDecorations(name, bytes));
    changeGear(game, ({ decorations }) => {
      const all = [...Object.entries(decorations ?? {}), ...counts];
      return { decorations: Object.fromEntries(all.map(([name, count]) => [game.gearName(name), count])) };
    });
    reportImport(counts.length, counts.length, warnings);
  };
  const clear = (): void => {
    changeGear(game, () => ({ decorations: null }));
    offerUndo(t.removed(Object.keys(decorations ?? {}).length), () =>
      changeGear(game, (gear) => ({ decorations: { ...decorations, ...gear.decorations } })),
    );
  };
  return (
    <section class="card stack" aria-label={t.decorations}>
      <div>
        <h2>{t.decorations}</h2>
        <p class="small muted">{decorations ? t.decorationsCounted : t.decorationsUncounted}</p>
      </div>
      <div class="transfer">
        <Importer title={t.decorations} hint={t.decorationsPasteHint} read={read} />
        {decorations && (
          <Button class="wide" icon={Trash2} onClick={clear}>
            {t.stopCounting}
          </Button>
        )}
      </div>
      {decorations && <Checkbox label={t.allowUnlisted} {...bound(asking, "allow_unlisted")} />}
      <TallyField
        label={t.addDecoration}
        value={decorations ?? {}}
        least={0}
        most={MOST_OF_ONE}
        find={game.findDecorations}
        nameOf={game.gearName}
        onChange={(change) => changeGear(game, (gear) => ({ decorations: change(gear.decorations ?? {}) }))}
      />
    </section>
  );
}
