import type { Signal } from "@preact/signals";
import { Ban, Pin, Share2 } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { notify } from "../../shell/notices.ts";
import { link } from "../../shell/router.ts";
import { Button, IconButton } from "../../shell/ui/buttons.tsx";
import { Dialog } from "../../shell/ui/Dialog.tsx";
import { JobStatus } from "../../shell/ui/status.tsx";
import type { JobState } from "../../shell/useJob.ts";
import { type Search, toParams } from "../link.ts";
import type { Answer, Gear, Outfit, Query, Request } from "../pkg/engine.js";
import { t } from "../strings.ts";
import { isPart, PARTS } from "../words.ts";
import { Advice } from "./Advice.tsx";
import type { Asking } from "./SearchPage.tsx";
import { Sets } from "./Sets.tsx";

interface Props extends Asking {
  job: JobState<Answer & { request: Request; limit: number }, number>;
  request: Request;
  answered: Signal<Request | undefined>;
  onMore(): void;
  onMend(): void;
}

/** The link carries the charms that the sets use, so that whoever opens it finds sets as good. */
async function share(search: Search, sets: Outfit[]): Promise<void> {
  const used = new Map(sets.flatMap(({ charm }) => (charm ? [[JSON.stringify(charm), charm] as const] : [])));
  const url = new URL(link("armor", toParams({ ...search, charms: [...used.values()] })), location.href).href;
  try {
    if ("share" in navigator && matchMedia("(pointer: coarse)").matches) return await navigator.share({ url });
    await navigator.clipboard.writeText(url);
    notify({ text: t.copied });
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) prompt(t.copyThis, url);
  }
}

export function Results({ job, request, answered, onMore, onMend, ...asking }: Props): VNode {
  const { game, search, change } = asking;
  const idle = request.query.skills.length === 0;
  useEffect(() => {
    if (!job.busy) answered.value = request;
  }, [job.busy, answered, request]);
  const [gear, setGear] = useState<Gear>();

  const answer = job.latest;
  const sets = answer?.sets ?? [];
  const unusable = answer ? answer.request.charms.length - answer.charms : 0;

  return (
    <>
      <Restrictions {...asking} />
      {idle && <p class="blank">{t.pickSome}</p>}
      <JobStatus job={job} label={t.searching} fraction={job.progress || undefined} />
      {answer && (
        <div class={job.value ? "stack" : "stack stale"}>
          <div class="row">
            <div class="grow" aria-live="polite">
              <h2>
                {sets.length === 0 ? t.nothingFits : (sets.length < answer.limit ? t.allSets : t.top)(sets.length)}
              </h2>
              <p class="small muted">{t.withCharms(answer.charms)}</p>
            </div>
            <select
              hidden={sets.length === 0}
              aria-label={t.sort}
              value={search.sort}
              onChange={({ currentTarget: { value } }) => change({ sort: value === "slots" ? value : "defence" })}
            >
              <option value="defence">{t.sorts.defence}</option>
              <option value="slots">{t.sorts.slots}</option>
            </select>
            <IconButton icon={Share2} label={t.share} onClick={() => share(search, sets)} />
          </div>
          {unusable > 0 && <Button onClick={onMend}>{t.toMend(unusable)}</Button>}
          {sets.length === 0 && <Advice {...asking} answer={answer} request={answer.request} />}
          <Sets game={game} sets={sets} request={answer.request} onGear={setGear} />
          {sets.length === answer.limit && <Button onClick={onMore}>{t.more}</Button>}
        </div>
      )}
      {gear && <GearMenu {...asking} gear={gear} onClose={() => setGear(undefined)} />}
    </>
  );
}

/** The pins, the exclusions and any borrowed charms, each to be lifted with a tap. */
function Restrictions({ game, search: { query, charms }, ask, change }: Asking): VNode {
  const pins = PARTS.flatMap((part) => (query.pin[part] ? [[part, game.gearName(query.pin[part])] as const] : []));
  return (
    <>
      {pins.length + query.exclude.length > 0 && (
        <div class="chips">
          {pins.map(([part, name]) => (
            <Button
              key={part}
              class="removable"
              icon={Pin}
              aria-label={t.unpin(name)}
              onClick={() => ask(({ pin }) => ({ pin: { ...pin, [part]: undefined } }))}
            >
              {name}
            </Button>
          ))}
          {query.exclude.map((name) => (
            <Button
              key={name}
              class="removable"
              icon={Ban}
              aria-label={t.allow(game.gearName(name))}
              onClick={() => ask(({ exclude }) => ({ exclude: exclude.filter((other) => other !== name) }))}
            >
              {game.gearName(name)}
            </Button>
          ))}
        </div>
      )}
      {charms && (
        <div class="row borrowed small">
          <p class="grow">{t.borrowed(charms.length)}</p>
          <Button onClick={() => change({ charms: undefined })}>{t.useMine}</Button>
        </div>
      )}
    </>
  );
}

function GearMenu({ game, search: { query }, ask, gear, onClose }: Asking & { gear: Gear; onClose(): void }): VNode {
  const { holder, piece, decorations } = gear;
  const isPinned = holder in query.pin;
  const unpinned = ({ pin }: Query): Query["pin"] => ({ ...pin, [holder]: undefined });
  const act = (part: Parameters<Asking["ask"]>[0]) => (): void => {
    ask(part);
    onClose();
  };
  return (
    <Dialog title={piece ? game.gearName(piece) : t.holders[holder]} onClose={onClose}>
      {piece && isPart(holder) && (
        <>
          <Button
            class="primary"
            icon={Pin}
            onClick={act((query) => ({ pin: isPinned ? unpinned(query) : { ...query.pin, [holder]: piece } }))}
          >
            {(isPinned ? t.unpin : t.pin)(piece)}
          </Button>
          <Button icon={Ban} onClick={act((query) => ({ pin: unpinned(query), exclude: [...query.exclude, piece] }))}>
            {t.exclude(piece)}
          </Button>
        </>
      )}
      {[...new Set(decorations)].map((name) => (
        <Button key={name} icon={Ban} onClick={act(({ exclude }) => ({ exclude: [...exclude, name] }))}>
          {t.exclude(name)}
        </Button>
      ))}
    </Dialog>
  );
}
