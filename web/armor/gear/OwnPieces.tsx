import { Plus, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../shell/notices.ts";
import { signed } from "../../shell/numbers.ts";
import { Button, IconButton } from "../../shell/ui/buttons.tsx";
import { Dialog } from "../../shell/ui/Dialog.tsx";
import { NumberField, Select } from "../../shell/ui/fields.tsx";
import { ErrorNote } from "../../shell/ui/status.tsx";
import { changeGear, gearOf, offerUndo, reportImport } from "../belongings.ts";
import { askEngine } from "../engine.ts";
import { Importer } from "../fields/Importer.tsx";
import { SlotsField } from "../fields/SlotsField.tsx";
import { TallyField } from "../fields/TallyField.tsx";
import type { Game } from "../game.ts";
import { withPieces } from "../merge.ts";
import { charmSlots } from "../sets/lines.ts";
import { t } from "../strings.ts";
import type { Charm, OwnPiece, Query } from "../types.ts";
import { ELEMENTS, PARTS } from "../words.ts";

const MOST_POINTS = 99;
const MOST_DEFENCE = 9999;

/** Adds pieces, unless the engine refuses any, since one bad piece would stop every search. Returns how many were new. */
async function addPieces(game: Game, added: OwnPiece[]): Promise<number> {
  const before = gearOf(game).pieces;
  const pieces = withPieces(before, added, game.gearName);
  await askEngine(game.tables, async (api) => api.check({ ...game.blank, pieces } as Query, {}, {}));
  changeGear(game, (gear) => ({ pieces: withPieces(gear.pieces, added, game.gearName) }));
  return pieces.length - before.length;
}

/** Pieces that the tables lack: relics, and augmented armor. */
export function OwnPieces({ game }: { game: Game }): VNode {
  const [isAdding, setAdding] = useState(false);
  const { pieces } = gearOf(game);
  const read = async (name: string, bytes: Uint8Array): Promise<void> => {
    const [added, warnings] = await askEngine(game.tables, (api) => api.readPieces(name, bytes));
    reportImport(await addPieces(game, added), added.length, warnings);
  };
  const remove = (doomed: OwnPiece[]): void => {
    changeGear(game, ({ pieces }) => ({ pieces: pieces.filter((piece) => !doomed.includes(piece)) }));
    offerUndo(t.removed(doomed.length), () =>
      changeGear(game, ({ pieces }) => ({ pieces: withPieces(pieces, doomed, game.gearName) })),
    );
  };
  return (
    <section class="card stack" aria-label={t.ownPieces}>
      <div>
        <h2>{t.ownPieces}</h2>
        <p class="small muted">{t.ownPiecesHint}</p>
      </div>
      <ul class="plain steppers">
        {pieces.map((piece, place) => {
          const name = piece.name ?? game.gearName(piece.base ?? "");
          const slots = piece.slots ?? undefined;
          const figures = [
            slots !== undefined && charmSlots({ slots, skills: {} } as Charm),
            `${t.defence} ${(piece.base ? signed : String)(piece.defence ?? 0)}`,
            game.pointsLabel(piece.skills ?? {}),
          ];
          return (
            <li key={place} class="stepper">
              <span class="grow">
                <b translate={false}>{name}</b> <small>{figures.filter(Boolean).join(" · ")}</small>
              </span>
              <IconButton icon={Trash2} label={t.remove(name)} onClick={() => remove([piece])} />
            </li>
          );
        })}
      </ul>
      <Button icon={Plus} onClick={() => setAdding(true)}>
        {t.addOwnPiece}
      </Button>
      <div class="transfer">
        <Importer title={t.ownPieces} hint={game.hasLevels ? t.augmentsPasteHint : t.ownPiecesPasteHint} read={read} />
        {pieces.length > 1 && (
          <Button class="wide" icon={Trash2} onClick={() => remove(pieces)}>
            {t.deleteShown(pieces.length)}
          </Button>
        )}
      </div>
      {isAdding && <PieceForm game={game} onClose={() => setAdding(false)} />}
    </section>
  );
}

function PieceForm({ game, onClose }: { game: Game; onClose(): void }): VNode {
  const [piece, setPiece] = useState({ name: "", part: "head", slots: game.blankCharm.slots } as OwnPiece);
  const [error, setError] = useState<string>();
  const change = (part: object): void => setPiece((before) => ({ ...before, ...part }));
  const submit = (event: Event): void => {
    event.preventDefault();
    addPieces(game, [piece]).then(onClose, (error) => setError(messageOf(error)));
  };
  return (
    <Dialog title={t.addOwnPiece} onClose={onClose}>
      <form class="fields" onSubmit={submit}>
        <label class="field wide">
          <span>{t.pieceName}</span>
          <input required pattern=".*\S.*" onInput={(event) => change({ name: event.currentTarget.value.trim() })} />
        </label>
        <Select
          label={t.part}
          choices={Object.fromEntries(PARTS.map((part) => [part, t.holders[part]]))}
          value={piece.part ?? "head"}
          onChange={(part) => change({ part })}
        />
        <NumberField
          label={t.defence}
          min={0}
          max={MOST_DEFENCE}
          value={piece.defence}
          onChange={(defence) => change({ defence })}
        />
        <SlotsField label={t.charmSlots} value={piece.slots ?? 0} onChange={(slots) => change({ slots })} />
        <TallyField
          label={t.addSkill}
          value={piece.skills ?? {}}
          least={-MOST_POINTS}
          most={MOST_POINTS}
          find={game.findTrees}
          nameOf={game.treeName}
          onChange={(next) => setPiece((before) => ({ ...before, skills: next(before.skills ?? {}) }))}
        />
        <fieldset class="field wide">
          <legend>{t.resistances}</legend>
          <div class="elements">
            {ELEMENTS.map((element) => (
              <NumberField
                key={element}
                label={t.elements[element]}
                min={-MOST_POINTS}
                max={MOST_POINTS}
                placeholder="0"
                value={piece.resistances?.[element]}
                onChange={(sum = 0) => change({ resistances: { ...piece.resistances, [element]: sum } })}
              />
            ))}
          </div>
        </fieldset>
        {error && (
          <div class="wide">
            <ErrorNote>{error}</ErrorNote>
          </div>
        )}
        <Button type="submit" class="primary wide">
          {t.add}
        </Button>
      </form>
    </Dialog>
  );
}
