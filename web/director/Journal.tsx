import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { decimal, grouped } from "../shell/numbers.ts";
import { language } from "../shell/preferences.ts";
import { Chart, fromZero, Lines, type Series } from "../shell/ui/Chart.tsx";
import { Table } from "../shell/ui/Table.tsx";
import { Tabs } from "../shell/ui/Tabs.tsx";
import { clock } from "./Controls.tsx";
import type { Overview, Why } from "./pkg/engine.js";
import { inJapanese } from "./reasons.ts";
import { t, word } from "./strings.ts";

interface Props {
  overview: Overview;
}

export function WhyList({ why }: { why: Why[] }): VNode {
  return (
    <ul class="reasons small">
      {why.map((each, index) => {
        const japanese = language.value === "ja" ? inJapanese(each) : undefined;
        return (
          <li key={index} lang={japanese ? "ja" : "en"}>
            {japanese ?? each.text}
          </li>
        );
      })}
    </ul>
  );
}

function Reasons({ overview: { plan, debrief, order } }: Props): VNode {
  const isMinor = ({ rule }: Why): boolean => rule === "rooms.inferred";
  const minor = plan?.why.filter(isMinor) ?? [];
  return (
    <div>
      {debrief && <h3>{t.afterRaid}</h3>}
      {debrief && <WhyList why={debrief.why} />}
      <h3>{t.beforeRaid}</h3>
      <WhyList why={plan?.why.filter((each) => !isMinor(each)) ?? []} />
      {minor.length > 0 && (
        <details class="small">
          <summary>{t.newRooms(minor.length)}</summary>
          <WhyList why={minor} />
        </details>
      )}
      <h3>{t.order}</h3>
      <WhyList why={order.why} />
    </div>
  );
}

function Guards({ overview: { plan } }: Props): VNode {
  const show = (value: number | boolean): string =>
    typeof value === "number" ? decimal(value, 2) : value ? t.yes : t.no;
  return (
    <>
      <Table
        label={t.shown.routes}
        head={[t.legend.patrol, t.route]}
        rows={(plan?.guards ?? []).map(({ extra, adapted, rooms }, index) => [
          `${index + 1}${extra ? ` (${t.extra})` : ""}`,
          adapted ? rooms.join(" → ") : t.ownRoute,
        ])}
      />
      <Table
        label={t.parameter}
        head={[t.parameter, `>${t.value}`]}
        rows={Object.entries(plan?.params ?? {}).map(([name, value]) => [<code key={name}>{name}</code>, show(value)])}
      />
    </>
  );
}

function History({ overview: { raids, length } }: Props): VNode {
  if (raids.length === 0) return <p class="blank">{t.noRaids}</p>;
  const line = (measure: "level" | "vigilance", colour: string): Series => ({
    name: t[measure],
    colour,
    points: raids.map((raid, index) => [index + 1, raid[measure]]),
  });
  const series = [line("vigilance", "var(--amber)"), line("level", "var(--accent)")];
  const outcomes = [
    { name: t.endings.exit, colour: "var(--good)" },
    { name: t.lost, colour: "var(--bad)" },
  ];
  const y = fromZero([2, ...raids.flatMap(({ level, vigilance }) => [level, vigilance])]);
  const rows = raids.map(({ location, level, ending, takings, seconds }, index) => [
    index + 1,
    word(location),
    decimal(level, 2),
    t.endings[ending],
    grouped(Math.round(takings)),
    clock(seconds),
  ]);
  return (
    <>
      <Chart title={t.byRaid} height={140} x={[1, length]} y={y} legend={[...series, ...outcomes]}>
        {(scales) => (
          <>
            <Lines series={series} scales={scales} />
            {raids.map(({ level, ending }, index) => (
              <circle
                key={index}
                cx={scales.x(index + 1)}
                cy={scales.y(level)}
                r={3}
                style={{ fill: outcomes[ending === "exit" ? 0 : 1]?.colour }}
              />
            ))}
          </>
        )}
      </Chart>
      <Table
        label={t.journal.history}
        head={[`>${t.raid}`, t.location, `>${t.level}`, t.ending, `>${t.takings}`, `>${t.time}`]}
        rows={rows.reverse()}
      />
    </>
  );
}

const PAGES = { reasons: Reasons, guards: Guards, history: History };

/** What the director decided and why, and what has come of it. */
export function Journal({ overview }: Props): VNode {
  const [tab, setTab] = useState<keyof typeof PAGES>("reasons");
  const Page = PAGES[tab];
  return (
    <div class="card stack journal">
      <Tabs label={t.decisions} tabs={t.journal} value={tab} onChange={setTab}>
        <Page overview={overview} />
      </Tabs>
    </div>
  );
}
