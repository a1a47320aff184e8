import { Download, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { saveFile } from "../../shell/files.ts";
import { messageOf, notifyError } from "../../shell/notices.ts";
import { t as shell } from "../../shell/strings.ts";
import { loosely } from "../../shell/translate.ts";
import { Button } from "../../shell/ui/buttons.tsx";
import { Segmented } from "../../shell/ui/fields.tsx";
import { ErrorNote, JobStatus } from "../../shell/ui/status.tsx";
import { useJob } from "../../shell/useJob.ts";
import { charmsOf, setCharms } from "../belongings.ts";
import { adviser, askEngine, inGame } from "../engine.ts";
import { Importer } from "../fields/Importer.tsx";
import type { Game } from "../game.ts";
import type { Appraisal } from "../pkg/engine.js";
import { charmSlots } from "../sets/lines.ts";
import { t } from "../strings.ts";
import type { Charm } from "../types.ts";
import { SAMPLE } from "../words.ts";
import { CharmForm } from "./CharmForm.tsx";
import { deleteCharms, importCharms, renameTree } from "./list.ts";

const PAGE = 400;

interface Entry {
  charm: Charm;
  /** Its place in the list, from 1. */
  number: number;
  appraisal?: Appraisal;
}

const VIEWS = {
  all: (): boolean => true,
  beaten: ({ appraisal }: Entry): boolean => typeof appraisal?.beaten_by === "number",
  mend: ({ appraisal }: Entry): boolean => Boolean(appraisal?.error),
};

export function CharmPage({ game, dropsAllowed }: { game: Game; dropsAllowed: boolean }): VNode {
  const charms = charmsOf(game);
  const addSamples = async (): Promise<void> =>
    importCharms(game, await askEngine(game.tables, (api) => api.sampleCharms()));
  const read = async (name: string, bytes: Uint8Array): Promise<void> =>
    importCharms(game, await askEngine(game.tables, (api) => api.readCharms(name, bytes)));
  const save = async (json: boolean): Promise<void> => {
    const text = await askEngine(game.tables, (api) => api.writeCharms(charms, json, game.language));
    saveFile(
      json ? `${game.id}-charms.json` : game.hasLevels ? `${game.id}-charms.csv` : "mycharms.txt",
      text,
      "text/plain",
    );
  };
  const [first, second, third] = game.trees;
  const withLevels = game.hasSlotKinds ? `${first},2,${second},1,,0,1,1,0,1,0,0` : `${first},2,,0,3,1,0`;
  const example = game.hasLevels ? withLevels : `1,${first},4\n3,${second},5,${third},-2`;
  return (
    <div class="search">
      <div class="card stack asking">
        <CharmForm game={game} onSubmit={(charm) => setCharms(game, [...charmsOf(game), charm])} />
        <div class="transfer">
          <Importer
            title={t.pasteTitle}
            hint={game.hasLevels ? t.levelsPasteHint(game.hasSlotKinds) : t.pasteHint}
            example={example}
            takesDrops={dropsAllowed}
            read={read}
          />
          <Button icon={Download} disabled={charms.length === 0} onClick={() => save(false).catch(notifyError)}>
            {t.exportText}
          </Button>
          <Button icon={Download} disabled={charms.length === 0} onClick={() => save(true).catch(notifyError)}>
            {t.exportJson}
          </Button>
        </div>
      </div>
      {charms.length > 0 ? (
        <CharmList game={game} charms={charms} />
      ) : (
        <div class="stack blank">
          <p>{t.noCharms}</p>
          {game.id === SAMPLE && <Button onClick={() => addSamples().catch(notifyError)}>{t.tryCharms}</Button>}
        </div>
      )}
    </div>
  );
}

function CharmList({ game, charms }: { game: Game; charms: Charm[] }): VNode {
  const [filter, setFilter] = useState("");
  const [view, setView] = useState<keyof typeof VIEWS>("all");
  const [limit, setLimit] = useState(PAGE);
  const [editing, setEditing] = useState<Charm>();
  // By charm and not by place, so that the marks stay on the right rows while the next appraisal is made.
  const appraise = useMemo(
    () =>
      inGame(
        game.tables,
        async (api) => new Map((await api.appraise(charms, game.language)).map((each, place) => [charms[place], each])),
      ),
    [game, charms],
  );
  const job = useJob(adviser, appraise);

  const entries = charms
    .map((charm, place): Entry => ({ charm, number: place + 1, appraisal: job.latest?.get(charm) }))
    .reverse();
  const count = (name: keyof typeof VIEWS): number => entries.filter(VIEWS[name]).length;
  const text = loosely(filter);
  const listed = entries
    .filter(VIEWS[view])
    .filter(({ charm }) => !text || loosely(game.pointsLabel(charm.skills)).includes(text));
  const replace = (edited: Charm): void =>
    setCharms(
      game,
      charmsOf(game).map((charm) => (charm === editing ? edited : charm)),
    );

  return (
    <section class="card stack" aria-label={t.tabs.charms} aria-busy={job.busy}>
      <div class="sifting">
        <Segmented
          label={t.show}
          choices={{
            all: `${t.all} ${charms.length}`,
            beaten: `${t.beaten} ${count("beaten")}`,
            mend: `${t.mend} ${count("mend")}`,
          }}
          value={view}
          onChange={setView}
        />
        <input
          type="search"
          aria-label={t.findCharm}
          placeholder={t.findCharm}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      </div>
      {job.error && <ErrorNote>{job.error}</ErrorNote>}
      {listed.length === 0 && <p class="blank">{t.noCharmMatches}</p>}
      <ul class="plain charm-list">
        {listed.slice(0, limit).map((entry) => (
          <li key={entry.number}>
            {entry.charm === editing ? (
              <CharmForm game={game} charm={editing} onSubmit={replace}>
                <div class="row">
                  <Button icon={Trash2} onClick={() => deleteCharms(game, [editing])}>
                    {t.delete}
                  </Button>
                  <Button onClick={() => setEditing(undefined)}>{shell.cancel}</Button>
                </div>
              </CharmForm>
            ) : (
              <CharmRow game={game} {...entry} onEdit={setEditing} />
            )}
          </li>
        ))}
      </ul>
      {listed.length > limit && <Button onClick={() => setLimit(limit + PAGE)}>{t.more}</Button>}
      {listed.length > 1 && (
        <Button
          icon={Trash2}
          disabled={!job.value}
          onClick={() =>
            deleteCharms(
              game,
              listed.map(({ charm }) => charm),
            )
          }
        >
          {t.deleteShown(listed.length)}
        </Button>
      )}
      {!job.error && <JobStatus job={job} />}
    </section>
  );
}

function CharmRow({
  game,
  charm,
  number,
  appraisal,
  onEdit,
}: Entry & { game: Game; onEdit(charm: Charm): void }): VNode {
  const better = appraisal?.beaten_by ?? undefined;
  return (
    <>
      <button type="button" class="charm" onClick={() => onEdit(charm)}>
        <small>#{number}</small>
        <span class="slots">{charmSlots(charm)}</span>
        <span class="grow">{game.pointsLabel(charm.skills)}</span>
        {better !== undefined && <span class="badge">{t.beatenBy(better + 1)}</span>}
        {appraisal?.impossible && <span class="badge warn">{t.impossible}</span>}
      </button>
      {appraisal?.error && (
        <div class="chips mending small">
          <p>{messageOf(appraisal.error)}</p>
          {appraisal.unknown.flatMap(([name, likely]) =>
            likely.map((tree) => (
              <Button key={name + tree} onClick={() => renameTree(game, name, tree)}>
                {t.rename(name, tree)}
              </Button>
            )),
          )}
        </div>
      )}
    </>
  );
}
