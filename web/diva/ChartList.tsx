import { FolderOpen, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Picked, pickFiles } from "../shell/files.ts";
import { notify } from "../shell/notices.ts";
import { t as shell } from "../shell/strings.ts";
import { loosely } from "../shell/translate.ts";
import { Button, IconButton } from "../shell/ui/buttons.tsx";
import { Dialog } from "../shell/ui/Dialog.tsx";
import { detailsOf, titleOf } from "./library.ts";
import { type Chart, charts } from "./shelves.ts";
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

function remove(doomed: [string, Chart][], text: string): void {
  charts.change(doomed.map(([id]) => [id, undefined]));
  notify({ text, actions: [{ label: shell.undo, run: () => charts.change(doomed) }] });
}

export function ChartList({ sample, current, onChoose, onFiles, onClose }: Props): VNode {
  const [filter, setFilter] = useState("");
  const kept = [...(charts.items ?? [])].sort(([, a], [, b]) => titleOf(a).localeCompare(titleOf(b)));
  const listed = [...kept, [undefined, sample] as const].filter(([, chart]) =>
    loosely(`${titleOf(chart)} ${chart.file}`).includes(loosely(filter)),
  );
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
                {detailsOf(chart)} · {id ?? t.sample}
              </span>
            </Button>
            {id && (
              <IconButton icon={Trash2} label={t.remove(id)} onClick={() => remove([[id, chart]], t.removed(id))} />
            )}
          </li>
        ))}
      </ul>
      {listed.length > MOST_SHOWN && <p class="small muted">{t.more(listed.length - MOST_SHOWN)}</p>}
      {kept.length > 1 && (
        <Button icon={Trash2} class="quiet" onClick={() => remove(kept, t.removedAll(kept.length))}>
          {t.removeAll}
        </Button>
      )}
    </Dialog>
  );
}
