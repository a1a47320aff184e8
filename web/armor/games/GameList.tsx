import { Download, FileArchive, FolderOpen, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Picked, pickFiles } from "../../shell/files.ts";
import { messageOf, notify } from "../../shell/notices.ts";
import { t as shell } from "../../shell/strings.ts";
import { Button, IconButton } from "../../shell/ui/buttons.tsx";
import { Dialog } from "../../shell/ui/Dialog.tsx";
import { DropTarget } from "../../shell/ui/DropTarget.tsx";
import { ErrorNote, ProgressBar } from "../../shell/ui/status.tsx";
import { engine } from "../engine.ts";
import type { Published } from "../pkg/engine.js";
import { keptTables } from "../shelves.ts";
import { t } from "../strings.ts";
import { download } from "./download.ts";
import { builtIn, licenceOf, SAMPLE, tablesOf, titleOf } from "./tables.ts";

const MOST_ZIP_MEBIBYTES = 256;

interface Props {
  current: string;
  published: Published[];
  onChoose(game: string): void;
  onClose(): void;
}

interface Work {
  label: string;
  controller: AbortController;
}

function forget(game: string): void {
  const tables = keptTables.items?.get(game);
  keptTables.remove(game);
  notify({ text: t.forgotten, actions: [{ label: shell.undo, run: () => keptTables.change([[game, tables]]) }] });
}

export function GameList({ current, published, onChoose, onClose }: Props): VNode {
  const [offered, setOffered] = useState(tablesOf(current) ? undefined : current);
  const [work, setWork] = useState<Work>();
  const [fraction, setFraction] = useState<number>();
  const [error, setError] = useState<string>();
  useEffect(() => () => work?.controller.abort(), [work]);

  const install = async (label: string, gather: (signal: AbortSignal) => Promise<Picked[]>): Promise<void> => {
    const controller = new AbortController();
    const { signal } = controller;
    setWork({ label, controller });
    setFraction(undefined);
    setError(undefined);
    try {
      const files = await gather(signal);
      const { zip, game: known } = await engine.run((api) => api.pack(files), { signal });
      const name = files[0]?.path.split("/")[0]?.replace(/\.zip$/i, "");
      const game = known ?? (name && name !== SAMPLE ? name : `${name} 2`);
      if (!keptTables.items?.has(game) || confirm(t.replaceTables(titleOf(game, published)))) {
        await keptTables.put(game, { added: Date.now(), zip });
        onChoose(game);
      }
    } catch (error) {
      if (!signal.aborted) setError(messageOf(error));
    }
    setWork((shown) => (shown?.controller === controller ? undefined : shown));
  };
  const open = (files: Picked[]): void => {
    const [first] = files;
    if (first && files.length === 1 && first.file.size > MOST_ZIP_MEBIBYTES * 2 ** 20) {
      setError(`${first.path}: ${shell.tooBig(MOST_ZIP_MEBIBYTES)}`);
    } else if (first) install(t.readingTables, async () => files);
  };
  const fetchGame = (game: string, mirror: string): Promise<void> =>
    install(t.downloading, async (signal) => {
      const games = await engine.run((api) => api.published(mirror || undefined));
      return download(games.find((each) => each.game === game)?.files ?? [], signal, setFraction);
    });

  const games = new Set([...published.map(({ game }) => game), ...(keptTables.items?.keys() ?? []), SAMPLE]);
  const source = published.find(({ game }) => game === offered);
  return (
    <Dialog title={t.game} onClose={onClose}>
      <ul class="plain choices">
        {[...games].map((game) => (
          <li key={game}>
            <Button
              aria-pressed={game === (source?.game ?? current)}
              onClick={() => (tablesOf(game) ? onChoose : setOffered)(game)}
            >
              <span>{titleOf(game, published)}</span>
              <span class="small muted">{stateOf(game, published)}</span>
            </Button>
            {keptTables.items?.has(game) && (
              <IconButton icon={Trash2} label={t.forget(titleOf(game, published))} onClick={() => forget(game)} />
            )}
          </li>
        ))}
      </ul>
      {source && <Offer key={source.game} source={source} onDownload={(mirror) => fetchGame(source.game, mirror)} />}
      {work && <ProgressBar label={work.label} fraction={fraction} onCancel={() => setWork(undefined)} />}
      {error && <ErrorNote>{error}</ErrorNote>}
      <div>
        <h3>{t.ownTables}</h3>
        <p class="small muted">{t.ownTablesHint}</p>
      </div>
      <div class="row">
        <Button icon={FolderOpen} onClick={() => pickFiles({ folder: true }).then(open)}>
          {t.openFolder}
        </Button>
        <Button icon={FileArchive} onClick={() => pickFiles({ accept: ".zip,application/zip" }).then(open)}>
          {t.openZip}
        </Button>
      </div>
      <p class="small muted">{t.credit}</p>
      <p class="row small">
        {published
          .filter(({ game }) => licenceOf(game))
          .map(({ game }) => (
            <a key={game} href={licenceOf(game)} target="_blank" rel="noreferrer">
              {t.licence(game.toUpperCase())}
            </a>
          ))}
      </p>
      <DropTarget onFiles={open} />
    </Dialog>
  );
}

function stateOf(game: string, published: Published[]): string {
  if (game === SAMPLE) return t.sampleNote;
  if (keptTables.items?.has(game)) return t.kept;
  if (builtIn(game)) return t.builtIn;
  const files = published.find((each) => each.game === game)?.files ?? [];
  return t.toDownload(Math.round(files.reduce((sum, file) => sum + file.bytes, 0) / 1000));
}

/** Says where a download would come from. Nothing is fetched until the player agrees. */
function Offer({ source, onDownload }: { source: Published; onDownload(mirror: string): void }): VNode {
  const [mirror, setMirror] = useState("");
  const host = (mirror || source.files[0]?.url)?.split("/")[2] ?? mirror;
  const [form, setForm] = useState<HTMLFormElement | null>(null);
  useEffect(() => form?.scrollIntoView({ block: "center" }), [form]);
  return (
    <form
      ref={setForm}
      class="card stack"
      onSubmit={(event) => {
        event.preventDefault();
        onDownload(mirror);
      }}
    >
      <p class="small">{t.downloadNote(host, source.repository)}</p>
      <label class="field">
        <span>{t.mirror}</span>
        <input type="url" onInput={(event) => setMirror(event.currentTarget.value.trim())} />
      </label>
      <Button type="submit" class="primary" icon={Download}>
        {t.download}
      </Button>
    </form>
  );
}
