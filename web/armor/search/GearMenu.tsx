import { Ban, Check, Pin } from "lucide-preact";
import type { VNode } from "preact";
import { Button } from "../../shell/ui/buttons.tsx";
import { Dialog } from "../../shell/ui/Dialog.tsx";
import { changeGear, gearOf } from "../belongings.ts";
import type { Line } from "../sets/lines.ts";
import { t } from "../strings.ts";
import { isPart, without } from "../words.ts";
import type { Asking } from "./asking.ts";

/** What can be done with a piece of a set, and with the decorations in it. */
export function GearMenu({ game, search, ask, line, onClose }: Asking & { line: Line; onClose(): void }): VNode {
  const { holder, piece, name, decorations } = line;
  const isPinned = holder in search.query.pin;
  const isIt = (owned: string): boolean => game.gearName(owned) === name;
  const isOwned = gearOf(game).owned.some(isIt);
  const act = (part: Parameters<Asking["ask"]>[0]) => (): void => {
    ask(part);
    onClose();
  };
  return (
    <Dialog title={piece ? name : t.holders[holder]} onClose={onClose}>
      {piece && (
        <>
          <Button
            class="primary"
            icon={Pin}
            onClick={act(({ pin }) => ({ pin: isPinned ? without(pin, holder) : { ...pin, [holder]: piece } }))}
          >
            {(isPinned ? t.unpin : t.pin)(name)}
          </Button>
          <Button
            icon={Ban}
            onClick={act(({ pin, exclude }) => ({ pin: without(pin, holder), exclude: [...exclude, piece] }))}
          >
            {t.exclude(name)}
          </Button>
        </>
      )}
      {[...new Set(decorations)].map((decoration) => (
        <Button key={decoration} icon={Ban} onClick={act(({ exclude }) => ({ exclude: [...exclude, decoration] }))}>
          {t.exclude(decoration)}
        </Button>
      ))}
      {piece && isPart(holder) && game.isListed(piece) && (
        <Button
          icon={Check}
          aria-pressed={isOwned}
          onClick={() =>
            changeGear(game, ({ owned }) => ({
              owned: isOwned ? owned.filter((each) => !isIt(each)) : [...owned, piece],
            }))
          }
        >
          {t.iHaveIt}
        </Button>
      )}
    </Dialog>
  );
}
