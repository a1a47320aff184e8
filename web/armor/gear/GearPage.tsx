import { Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { notifyError } from "../../shell/notices.ts";
import { Button } from "../../shell/ui/buttons.tsx";
import { changeGear, gearOf, offerUndo, reportImport } from "../belongings.ts";
import { askEngine } from "../engine.ts";
import { Importer } from "../fields/Importer.tsx";
import { NameField } from "../fields/NameField.tsx";
import { Decorations } from "../levels/Decorations.tsx";
import type { LevelsAsking } from "../levels/Filters.tsx";
import { union } from "../merge.ts";
import type { Asking } from "../search/asking.ts";
import { OwnedChoice } from "../search/Filters.tsx";
import { t } from "../strings.ts";
import { OwnPieces } from "./OwnPieces.tsx";

/** What the player has besides charms. */
export function GearPage(asking: Asking): VNode {
  return (
    <div class="set-cards">
      {asking.game.hasLevels && <Decorations {...(asking as LevelsAsking)} />}
      <Owned {...asking} />
      <OwnPieces game={asking.game} />
    </div>
  );
}

function Owned(asking: Asking): VNode {
  const { game } = asking;
  const { owned } = gearOf(game);
  const add = (names: string[]): void =>
    changeGear(game, ({ owned }) => ({ owned: union(owned, [...new Set(names)], game.gearName) }));
  const read = async (name: string, bytes: Uint8Array): Promise<void> => {
    const names = await askEngine(game.tables, (api) => api.readOwned(name, bytes));
    const before = gearOf(game).owned.length;
    add(names);
    reportImport(gearOf(game).owned.length - before, names.length);
  };
  /** A word that the engine does not know would stop every search. */
  const addTyped = async (name: string): Promise<void> => {
    const cell = new TextEncoder().encode(`"${name.replaceAll('"', '""')}"`);
    add(await askEngine(game.tables, (api) => api.readOwned("", cell)));
  };
  const remove = (doomed: string[]): void => {
    changeGear(game, ({ owned }) => ({ owned: owned.filter((name) => !doomed.includes(name)) }));
    offerUndo(t.removed(doomed.length), () => add(doomed));
  };
  const findPieces = async (text: string): Promise<string[]> =>
    (await game.findGear(text)).filter((name) => !game.decorations.has(name));

  return (
    <section class="card stack" aria-label={t.ownedPieces}>
      <div>
        <h2>{t.ownedPieces}</h2>
        <p class="small muted">{t.ownedHint}</p>
      </div>
      <OwnedChoice {...asking} />
      <NameField
        label={t.addOwned}
        find={findPieces}
        asTyped={t.wholeFamily}
        onPick={(name) =>
          addTyped(name).catch((error) => notifyError(error instanceof Error ? error : { ...error, place: "whole" }))
        }
      />
      <div class="chips">
        {owned.map((name) => (
          <Button
            key={name}
            class="removable"
            aria-label={t.remove(game.gearName(name))}
            onClick={() => remove([name])}
          >
            {game.gearName(name)}
          </Button>
        ))}
      </div>
      <div class="transfer">
        <Importer title={t.ownedPieces} hint={t.ownedPasteHint} read={read} />
        {owned.length > 1 && (
          <Button class="wide" icon={Trash2} onClick={() => remove(owned)}>
            {t.deleteShown(owned.length)}
          </Button>
        )}
      </div>
    </section>
  );
}
