import { Download, FileArchive, FolderOpen, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { canPickFolder, type Picked, pickFiles } from "../../shell/files.ts";
import { messageOf } from "../../shell/notices.ts";
import { t as shell } from "../../shell/strings.ts";
import { Button, IconButton } from "../../shell/ui/buttons.tsx";
import { Dialog } from "../../shell/ui/Dialog.tsx";
import { DropTarget } from "../../shell/ui/DropTarget.tsx";
import { ErrorNote, ProgressBar } from "../../shell/ui/status.tsx";
import { offerUndo } from "../belongings.ts";
import { engine } from "../engine.ts";
import type { Published } from "../pkg/engine.js";
import { charmLists, keptTables } from "../shelves.ts";
import { t } from "../strings.ts";
import { isSample, SAMPLES } from "../words.ts";
import { download, forgetFetched, type Progress } from "./download.ts";
import { builtIn, licenceOf, tablesOf, titleOf } from "./tables.ts";

const MOST_ZIP_MEBIBYTES = 256;

interface Props {
  current: string;
  /** A game whose download is offered at once. */
  wanted: string;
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
  offerUndo(t.forgotten, () => keptTables.change([[game, tables]]));
}

/** The game that tables belong to. Their content decides, so that her charms and sets outlast a renamed file. */
async function gameOf(identity: string, title: string, wanted: string, published: Published[]): Promise<string> {
  const isOwn = (game: string): boolean => !isSample(game) && !published.some((each) => each.game === game);
  if (!isOwn(identity) || keptTables.items?.has(identity)) return identity;
  const own = [...(keptTables.items ?? [])].filter(([game]) => isOwn(game));
  for (const [game, { zip }] of own) {
    if ((await engine.run((api) => api.identify(zip)).catch(() => "")) === identity) return game;
  }
  // Tables with a new skill, or those of a game that was stored under its file's name and has lost them.
  const [namesake] = own.find(([game, kept]) => (kept.title ?? game) === title) ?? [];
  const waiting = [wanted, title].find((game) => isOwn(game) && !tablesOf(game) && charmLists.items?.has(game));
  return namesake ?? waiting ?? identity;
}

export function GameList({ current, wanted, published, onChoose, onClose }: Props): VNode {
  const [offered, setOffered] = useState(tablesOf(wanted) ? undefined : wanted);
  const [work, setWork] = useState<Work>();
  const [progress, setProgress] = useState<Progress>();
  const [error, setError] = useState<string>();
  useEffect(() => () => work?.controller.abort(), [work]);

  const begin = async (label: string, task: (signal: AbortSignal) => Promise<void>): Promise<void> => {
    const controller = new AbortController();
    setWork({ label, controller });
    setProgress(undefined);
    setError(undefined);
    await task(controller.signal).catch((error) => controller.signal.aborted || setError(messageOf(error)));
    setWork((shown) => (shown?.controller === controller ? undefined : shown));
  };
  const install = async (files: Picked[], downloaded: boolean, signal: AbortSignal): Promise<void> => {
    const { zip, identity } = await engine.run((api) => api.pack(files), { signal });
    const title = files[0]?.path.split("/")[0]?.replace(/\.zip$/i, "") ?? identity;
    const game = await gameOf(identity, title, wanted, published);
    if (keptTables.items?.has(game) && !confirm(t.replaceTables(titleOf(game, published)))) return;
    await keptTables.put(game, { added: Date.now(), zip, ...(downloaded ? { downloaded } : { title }) });
    onChoose(game);
  };
  const open = (files: Picked[]): void => {
    const [first] = files;
    if (first && files.length === 1 && first.file.size > MOST_ZIP_MEBIBYTES * 2 ** 20) {
      setError(`${first.path}: ${shell.tooBig(MOST_ZIP_MEBIBYTES)}`);
    } else if (first) begin(t.readingTables, (signal) => install(files, false, signal));
  };
  const fetchGame = (game: string, mirror: string): Promise<void> =>
    begin(t.downloading, async (signal) => {
      const games = await engine.run((api) => api.published(mirror || undefined));
      const files = games.find((each) => each.game === game)?.files ?? [];
      await install(await download(files, signal, setProgress), true, signal);
      await forgetFetched(files);
    });

  const games = new Set([...published.map(({ game }) => game), ...(keptTables.items?.keys() ?? []), ...SAMPLES]);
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
              <span translate={false}>{titleOf(game, published)}</span>
              <span class="small muted">{stateOf(game, published)}</span>
            </Button>
            {keptTables.items?.has(game) && (
              <IconButton icon={Trash2} label={t.forget(titleOf(game, published))} onClick={() => forget(game)} />
            )}
          </li>
        ))}
      </ul>
      {source && <Offer key={source.game} source={source} onDownload={(mirror) => fetchGame(source.game, mirror)} />}
      {work && (
        <ProgressBar
          label={progress?.waiting ? t.waitingForServer(progress.waiting) : work.label}
          fraction={progress?.fraction}
          onCancel={() => setWork(undefined)}
        />
      )}
      {error && <ErrorNote>{error}</ErrorNote>}
      <div>
        <h3>{t.ownTables}</h3>
        <p class="small muted">{t.ownTablesHint}</p>
      </div>
      <div class="row">
        <Button icon={FolderOpen} onClick={() => pickFiles({ folder: true }).then(open)}>
          {canPickFolder ? t.openFolder : shell.filesOrZip}
        </Button>
        <Button icon={FileArchive} onClick={() => pickFiles({ accept: ".zip,application/zip" }).then(open)}>
          {t.openZip}
        </Button>
      </div>
      <p class="small muted" translate={false}>
        {t.credit}
      </p>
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
  if (isSample(game)) return t.sampleNote;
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
      <p class="small">{t.downloadNote}</p>
      <code class="small">{`${host}: ${source.repository}`}</code>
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
