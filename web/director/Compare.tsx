import { Download, Play } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Job } from "../shell/engine.ts";
import { saveFile } from "../shell/files.ts";
import { Button } from "../shell/ui/buttons.tsx";
import { NumberField, Segmented, Select } from "../shell/ui/fields.tsx";
import { JobStatus } from "../shell/ui/status.tsx";
import { Table } from "../shell/ui/Table.tsx";
import { useJob } from "../shell/useJob.ts";
import { ConfigNote, useOwnGame } from "./ConfigNote.tsx";
import { MOST_CAMPAIGNS, useCompareForm } from "./compareForm.ts";
import { configFor } from "./config.ts";
import { evaluator } from "./engines.ts";
import { named, personasOf, policiesOf } from "./games.ts";
import type { Comparison, Persona } from "./pkg/engine.js";
import { Bars, Course, formatOf, type Metric, Patrols } from "./plots.tsx";
import { CURRENT, configShelf, MOST_SEED } from "./shelves.ts";
import { t } from "./strings.ts";
import type { Api } from "./worker.ts";

const CURVES = { heist: ["level", "order", "stock"], survival: ["level", "ammo"] } as const;

function Measures({ evaluation, shares }: Comparison): VNode {
  const metrics = [...new Set(evaluation.results.map(({ metric }) => metric))].filter(
    (name) => name in t.metrics,
  ) as Metric[];
  const [metric, setMetric] = useState<Metric>(metrics[0] ?? "level");
  const isShare = shares.includes(metric);
  const personas = Object.keys(personasOf(evaluation.game)) as Persona[];
  const policies = Object.entries(policiesOf(evaluation.game));
  const cell = (persona: Persona, policy: string): VNode | undefined => {
    const row = evaluation.results.find((r) => r.persona === persona && r.policy === policy && r.metric === metric);
    const show = formatOf(isShare, 1);
    return (
      row && (
        <>
          {show(row.mean)}{" "}
          {row.low < row.high && <span class="muted interval">{t.interval(show(row.low), show(row.high))}</span>}
        </>
      )
    );
  };
  return (
    <section class="card stack">
      <Select<Metric> label={t.measure} choices={named(metrics, t.metrics)} value={metric} onChange={setMetric} />
      <div class="plots">
        <Bars evaluation={evaluation} metric={metric} isShare={isShare} personas={personas.slice(0, 3)} />
        <Bars evaluation={evaluation} metric={metric} isShare={isShare} personas={personas.slice(3)} />
      </div>
      <Table
        label={t.metrics[metric]}
        head={[t.persona, ...policies.map(([, name]) => `>${name}`)]}
        rows={personas.map((persona) => [t.personas[persona], ...policies.map(([policy]) => cell(persona, policy))])}
      />
      <p class="small muted">{t.caveat(evaluation.campaigns)}</p>
    </section>
  );
}

function Findings(comparison: Comparison): VNode {
  const { evaluation, patrols } = comparison;
  const [persona, setPersona] = useState<Persona>("expert");
  const most = patrols.flatMap(({ raids }) => raids.flat()).reduce<number>((a, b) => Math.max(a, b ?? 0), 1);
  return (
    <>
      <Measures {...comparison} />
      <section class="card stack">
        <Select<Persona>
          label={t.persona}
          choices={personasOf(evaluation.game)}
          value={persona}
          onChange={setPersona}
        />
        <div class="plots">
          {CURVES[evaluation.game].map((curve) => (
            <Course key={curve} evaluation={evaluation} persona={persona} curve={curve} />
          ))}
        </div>
      </section>
      <div class="plots">
        {patrols.length > 0 && (
          <section class="card stack">
            <h2>{t.patrols}</h2>
            <div class="patrol-maps">
              {patrols.map((map) => (
                <Patrols key={map.policy} map={map} most={most} />
              ))}
            </div>
          </section>
        )}
        <section class="card stack">
          <h2>{t.goals}</h2>
          <ul class="plain goals small">
            {evaluation.goals.map(({ name, claim, measured, met }) => (
              <li key={name}>
                <span class={`badge ${met ? "good" : "bad"}`}>{met ? t.met : t.missed}</span>
                <p>
                  {t.claims[name] ?? claim} <span class="muted">({t.measured(measured)})</span>
                </p>
              </li>
            ))}
          </ul>
        </section>
      </div>
    </>
  );
}

/** Runs a small evaluation of the config, and plots it. What is shown always belongs to the present settings. */
export function Compare(): VNode {
  const [form, change] = useCompareForm();
  const { campaigns = 1, seed = 0, chosen } = form;
  const toml = configShelf.items?.get(CURRENT)?.toml;
  const ownGame = useOwnGame();
  const game = (chosen?.toml === toml ? chosen?.game : undefined) ?? ownGame ?? "heist";

  const settings = JSON.stringify([toml, game, campaigns, seed]);
  const [asked, setAsked] = useState<{ settings: string; job: Job<Api, Comparison> }>();
  const isAsked = asked?.settings === settings;
  // It is forgotten, so that going back to its settings starts nothing.
  if (asked && !isAsked) setAsked(undefined);
  const job = useJob(evaluator, isAsked ? asked.job : undefined);
  const submit = (event: Event): void => {
    event.preventDefault();
    setAsked({ settings, job: async (api) => api.evaluate(await configFor(game), campaigns, seed) });
  };
  const save = (): void => saveFile("evaluation.json", JSON.stringify(job.value?.evaluation), "application/json");
  return (
    <>
      <form class="card stack compare" onSubmit={submit}>
        <div class="fields">
          <Segmented
            label={t.game}
            choices={t.games}
            value={game}
            onChange={(game) => change({ chosen: { game, toml } })}
          />
          <NumberField
            label={t.campaigns}
            min={1}
            max={MOST_CAMPAIGNS}
            value={campaigns}
            onChange={(campaigns) => change({ campaigns })}
          />
          <NumberField label={t.seed} min={0} max={MOST_SEED} value={seed} onChange={(seed) => change({ seed })} />
          <Button type="submit" class="primary" icon={Play}>
            {t.evaluate}
          </Button>
          <Button icon={Download} disabled={!job.value} onClick={save}>
            {t.saveJson}
          </Button>
        </div>
        <ConfigNote isOwn={game === ownGame} />
        <JobStatus job={job} fraction={job.progress} />
      </form>
      {job.value ? <Findings {...job.value} /> : <p class="blank">{t.aboutComparing}</p>}
    </>
  );
}
