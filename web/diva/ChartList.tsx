import { FolderOpen, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Picked, pickFiles } from "../shell/files.ts";
import { notify } from "../shell/notices.ts";
import type { Shelf } from "../shell/storage/shelf.ts";
import { t as shell } from "../shell/strings.ts";
import { loosely } from "../shell/translate.ts";
import { Button, IconButton } from "../shell/ui/buttons.tsx";
import { Dialog } from "../shell/ui/Dialog.tsx";
import { detailsOf, titleOf } from "./library.ts";
import { type Chart, charts, places, sheets } from "./shelves.ts";
import { t } from "./strings.ts";

const MOST_SHOWN = 200;

interface Props {
  sample: Chart;
  current: Chart;
  /** No id stands for the sample. */
  onChoose(id: string | undefined): void;
  onFiles(files: Picked[]): void;
  onClose(): void;
}

/** Deletes charts, with the player's own routes through them and her places in practice. */
function remove(doomed: [string, Chart][], text: string): void {
  const ids = doomed.map(([id]) => id);
  const take = <T,>(shelf: Shelf<T>): (() => void) => {
    const items = ids.map((id): [string, T | undefined] => [id, shelf.items?.get(id)]);
    shelf.change(ids.map((id) => [id, undefined]));
    return () => shelf.change(items);
  };
  const putBack = [take(places), take(sheets), take(charts)];
  const restore = (): void => {
    for (const each of putBack) each();
  };
  notify({ text, actions: [{ label: shell.undo, run: restore }] });
}

export function ChartList({ sample, current, onChoose, onFiles, onClose }: Props): VNode {
  const [filter, setFilter] = useState("");
  const kept = [...(charts.items ?? [])].sort(([, a], [, b]) => titleOf(a).localeCompare(titleOf(b)));
  const matches = (chart: Chart): boolean =>
    loosely([chart.title, chart.original_title, chart.file].join(" ")).includes(loosely(filter));
  const found = kept.filter(([, chart]) => matches(chart));
  const listed = [...found, ...(matches(sample) ? [[undefined, sample] as const] : [])];
  const openFolder = async (): Promise<void> => {
    const files = await pickFiles({ folder: true });
    onClose();
    onFiles(files);
  };
  return (
    <Dialog title={t.library} onClose={onClose}>
      <p class="small muted">{t.libraryHint}</p>
      <div class="row">
        <input
          class="grow"
          type="search"
          aria-label={t.filter}
          placeholder={t.filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
        <Button icon={FolderOpen} onClick={openFolder}>
          {t.openFolder}
        </Button>
      </div>
      <ul class="plain choices">
        {listed.slice(0, MOST_SHOWN).map(([id, chart]) => (
          <li key={id ?? ""}>
            <Button
              aria-pressed={chart === current}
              onClick={() => {
                onChoose(id);
                onClose();
              }}
            >
              <span>{titleOf(chart)}</span>
              <span class="small muted">
                {detailsOf(chart)} · <span translate={!id}>{id ?? t.sample}</span>
              </span>
            </Button>
            {id && (
              <IconButton
                icon={Trash2}
                label={t.remove(id)}
                translate={false}
                onClick={() => remove([[id, chart]], t.removed(id))}
              />
            )}
          </li>
        ))}
      </ul>
      {listed.length > MOST_SHOWN && <p class="small muted">{t.more(listed.length - MOST_SHOWN)}</p>}
      {found.length > 1 && (
        <Button
          icon={Trash2}
          class="quiet"
          onClick={() => confirm(t.confirmRemoveAll(found.length)) && remove(found, t.removedAll(found.length))}
        >
          {found.length < kept.length ? t.removeFound(found.length) : t.removeAll}
        </Button>
      )}
    </Dialog>
  );
}
