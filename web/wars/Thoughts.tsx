import type { VNode } from "preact";
import { decimal, grouped } from "../shell/numbers.ts";
import { Table } from "../shell/ui/Table.tsx";
import { LEAST_CLUSTER } from "./paint/notes.ts";
import type { Explanation, Point } from "./pkg/engine.js";
import type { Screening } from "./screening.ts";
import { t, word } from "./strings.ts";

const place = ({ x, y }: Point): string => `${Math.round(x)}, ${Math.round(y)}`;
const amount = (value: number): VNode | string =>
  Math.abs(value) < 0.005 ? <span class="muted">0</span> : value.toFixed(2);

function Candidates({ thought: { decision, squads } }: { thought: Explanation }): VNode {
  if (!decision) return <p class="blank">{t.noOrderYet}</p>;
  const squad = squads.find(({ key }) => key === decision.squad);
  const who = `${t.squad} ${decision.squad}${squad ? ` (${squad.size} ${t.kinds[squad.kind]})` : ""}`;
  return (
    <>
      <p class="small muted">{t.decided(grouped(decision.tick), who, decision.candidates.length)}</p>
      <div class="candidates">
        <Table
          label={t.layers.candidates}
          head={[
            t.manoeuvre,
            `>${t.leg}`,
            `>${t.danger}`,
            ...Object.keys(decision.candidates[0]?.terms ?? {}).map((term) => `>${word(term)}`),
          ]}
          rows={decision.candidates.map(({ manoeuvre, leg, danger, terms }) => [
            word(manoeuvre),
            place(leg),
            decimal(danger, 2),
            ...Object.values(terms).map(amount),
          ])}
        />
      </div>
    </>
  );
}

function Squads({ thought }: { thought: Explanation }): VNode {
  return (
    <Table
      label={t.layers.squads}
      head={[t.squad, t.kind, `>${t.size}`, t.task, `>${t.goal}`, `>${t.worth}`]}
      rows={thought.squads.map((s) => [
        s.key,
        t.kinds[s.kind],
        s.size,
        word(s.task),
        place(s.goal),
        decimal(s.worth, 1),
      ])}
    />
  );
}

function Enemies({ thought }: { thought: Explanation }): VNode {
  const clusters = thought.clusters.filter(({ size }) => size >= LEAST_CLUSTER).sort((a, b) => b.size - a.size);
  return (
    <>
      <p class="small muted">{t.believes(thought.beliefs.length)}</p>
      <Table
        label={t.layers.clusters}
        head={[t.kind, `>${t.size}`, `>${t.place}`, t.known]}
        rows={clusters.map(({ kind, size, bounds: [from, to], visible }) => [
          t.kinds[kind],
          Math.round(size),
          place({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }),
          visible ? t.seen : t.believed,
        ])}
      />
    </>
  );
}

const TOPICS = { candidates: Candidates, squads: Squads, enemies: Enemies };

/** One part of what the bot thinks, or why it has nothing to say. */
export function Thoughts({ screening, topic }: { screening: Screening; topic: keyof typeof TOPICS }): VNode {
  const frame = screening.still.value;
  const Topic = TOPICS[topic];
  if (frame?.explanation) return <Topic thought={frame.explanation} />;
  const account = screening.progress.value.accounts[screening.mind.value];
  if (account?.kind === "parted") return <p class="blank">{t.parted(grouped(account.tick))}</p>;
  return <p class="blank">{account?.kind === "whole" ? t.notYetExplained : t.notTheBot}</p>;
}
