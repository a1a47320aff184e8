import { RotateCcw } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../shell/notices.ts";
import { decimal, grouped } from "../shell/numbers.ts";
import { t as shell } from "../shell/strings.ts";
import { Button } from "../shell/ui/buttons.tsx";
import { ErrorNote } from "../shell/ui/status.tsx";
import { Controls, Locations, Readout } from "./Controls.tsx";
import { FIRST_SETUP, runs, startCampaign, takeSeat } from "./campaigns.ts";
import { useFloor } from "./Floor.tsx";
import { Journal } from "./Journal.tsx";
import { useKeyboard } from "./keyboard.ts";
import { NewCampaign } from "./NewCampaign.tsx";
import type { Run } from "./run.ts";
import { campaignShelf } from "./shelves.ts";
import { t, word } from "./strings.ts";
import type { Seat } from "./worker.ts";

function Campaign({ run, restart }: { run: Run; restart: VNode }): VNode {
  const overview = run.overview.value;
  const { map, plan, raids, orders, length, in_raid, stock, order, order_due_in } = overview;
  const { persona, policy, seed } = run.setup;
  const { floor, switches } = useFloor(run);
  useKeyboard(run);
  const isActing = run.seat === "watch" || in_raid;
  const isOver = raids.length >= length;
  const figures = [
    [t.level, plan && decimal(plan.level, 2)],
    [t.stock, grouped(Math.round(stock))],
    ...(isOver ? [] : [[t.order, grouped(order.sum)]]),
    [t.ordersMet, `${orders.filter(({ met }) => met).length} / ${orders.length}`],
  ];
  return (
    <div class="heist">
      <div class="stage">
        {floor}
        <Readout run={run} />
      </div>
      <div class="stack">
        <div class="card stack">
          {isActing ? <Controls run={run} /> : <Locations run={run} />}
          {run.seat === "play" && in_raid && <p class="small muted">{t.howToPlay}</p>}
          {isOver && <p>{t.over(raids.filter(({ ending }) => ending === "exit").length, length)}</p>}
          {switches}
        </div>
        <div class="card stack">
          <div class="row">
            <div class="grow">
              <h2>{t.raidAt(raids.length + Number(in_raid), length, word(map?.location ?? ""))}</h2>
              <p class="small muted">
                {persona && `${t.personas[persona]} · `}
                {t.policies[policy]} · {t.seed} {seed}
              </p>
            </div>
            {restart}
          </div>
          <dl class="figures">
            {figures.map(([name, value]) => (
              <div key={name}>
                <dt class="small muted">{name}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
          {!isOver && <p class="small muted">{t.aboutOrder(grouped(order.sum), order_due_in)}</p>}
          {isActing && <Locations run={run} />}
        </div>
        <Journal overview={overview} />
      </div>
    </div>
  );
}

/** A campaign, played by the person or by a persona. */
export function Heist({ seat }: { seat: Seat }): VNode {
  const [error, setError] = useState<unknown>();
  const [choosing, setChoosing] = useState(false);
  const saves = campaignShelf.items;
  useEffect(() => void (saves && takeSeat(seat).then(() => setError(undefined), setError)), [seat, saves]);
  const run = runs[seat].value;
  const restart = (
    <Button icon={RotateCcw} onClick={() => setChoosing(true)}>
      {t.newCampaign}
    </Button>
  );
  return (
    <>
      {error !== undefined && <ErrorNote>{messageOf(error)}</ErrorNote>}
      {run ? (
        <Campaign run={run} restart={restart} />
      ) : (
        <div class="stack blank">{error ? restart : shell.loading}</div>
      )}
      {choosing && (
        <NewCampaign
          game="heist"
          last={run?.setup ?? FIRST_SETUP[seat]}
          onStart={(setup) => startCampaign(setup).then(() => setError(undefined), setError)}
          onClose={() => setChoosing(false)}
        />
      )}
    </>
  );
}
