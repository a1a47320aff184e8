import { Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { notifyError } from "../../shell/notices.ts";
import { t as shell } from "../../shell/strings.ts";
import { loosely } from "../../shell/translate.ts";
import { Button } from "../../shell/ui/buttons.tsx";
import { Segmented } from "../../shell/ui/fields.tsx";
import { JobStatus } from "../../shell/ui/status.tsx";
import { useJob } from "../../shell/useJob.ts";
import { adviser, engine, inGame } from "../engine.ts";
import type { Game } from "../game.ts";
import { SAMPLE } from "../games/tables.ts";
import { Slots } from "../OutfitCard.tsx";
import type { Appraisal, Charm } from "../pkg/engine.js";
import { t } from "../strings.ts";
import { CharmForm } from "./CharmForm.tsx";
import { charmsOf, deleteCharms, importCharms, renameTree, setCharms } from "./list.ts";
import { Transfer } from "./Transfer.tsx";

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
    importCharms(game, await engine.run(inGame(game.tables, (api) => api.sampleCharms())));
  return (
    <div class="search">
      <div class="card stack asking">
        <CharmForm game={game} onSubmit={(charm) => setCharms(game, [...charmsOf(game), charm])} />
        <Transfer game={game} dropsAllowed={dropsAllowed} />
      </div>
      {charms.length > 0 ? (
        <CharmList game={game} charms={charms} />
      ) : (
        <div class="stack blank">
          <p>{t.noCharms}</p>
          {game.tables.game === SAMPLE && (
            <Button onClick={() => addSamples().catch(notifyError)}>{t.tryCharms}</Button>
          )}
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
        async (api) => new Map((await api.appraise(charms)).map((each, place) => [charms[place], each])),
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
    .filter(({ charm }) => !text || loosely(game.charmLabel(charm)).includes(text));
  const replace = (edited: Charm): void =>
    setCharms(
      game,
      charms.map((charm) => (charm === editing ? edited : charm)),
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
      <JobStatus job={job} />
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
        <Slots slots={charm.slots} />
        <span class="grow">{game.charmLabel(charm)}</span>
        {better !== undefined && <span class="badge">{t.beatenBy(better + 1)}</span>}
        {appraisal?.impossible && <span class="badge warn">{t.impossible}</span>}
      </button>
      {appraisal?.error && (
        <div class="chips mending small">
          <p>{appraisal.error}</p>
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
