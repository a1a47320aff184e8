import { Download, Play } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Job } from "../shell/engine.ts";
import { saveFile } from "../shell/files.ts";
import { Button } from "../shell/ui/buttons.tsx";
import { NumberField, Select } from "../shell/ui/fields.tsx";
import { JobStatus } from "../shell/ui/status.tsx";
import { Table } from "../shell/ui/Table.tsx";
import { useJob } from "../shell/useJob.ts";
import { currentConfig } from "./campaigns.ts";
import { evaluator } from "./engines.ts";
import type { Persona } from "./formats.ts";
import type { Comparison } from "./pkg/engine.js";
import { Bars, Course, formatOf, type Metric, Patrols } from "./plots.tsx";
import { MOST_SEED, POLICIES } from "./shelves.ts";
import { t } from "./strings.ts";
import type { Api } from "./worker.ts";

const MOST_CAMPAIGNS = 200;

function Measures({ evaluation }: Comparison): VNode {
  const [metric, setMetric] = useState<Metric>("escape_rate");
  const personas = Object.keys(t.personas) as Persona[];
  const cell = (persona: Persona, policy: string): VNode | undefined => {
    const row = evaluation.results.find((r) => r.persona === persona && r.policy === policy && r.metric === metric);
    const show = formatOf(metric, 1);
    return (
      row && (
        <>
          {show(row.mean)} <span class="muted interval">{t.interval(show(row.low), show(row.high))}</span>
        </>
      )
    );
  };
  return (
    <section class="card stack">
      <Select<Metric> label={t.measure} choices={t.metrics} value={metric} onChange={setMetric} />
      <div class="plots">
        <Bars evaluation={evaluation} metric={metric} personas={personas.slice(0, 3)} />
        <Bars evaluation={evaluation} metric={metric} personas={personas.slice(3)} />
      </div>
      <Table
        label={t.metrics[metric]}
        head={[t.persona, ...POLICIES.map((policy) => `>${t.policies[policy]}`)]}
        rows={personas.map((persona) => [t.personas[persona], ...POLICIES.map((policy) => cell(persona, policy))])}
      />
      <p class="small muted">{t.caveat(evaluation.campaigns)}</p>
    </section>
  );
}

function Findings({ evaluation, patrols }: Comparison): VNode {
  const [persona, setPersona] = useState<Persona>("expert");
  const most = patrols.flatMap(({ raids }) => raids.flat()).reduce<number>((a, b) => Math.max(a, b ?? 0), 1);
  return (
    <>
      <Measures evaluation={evaluation} patrols={patrols} />
      <section class="card stack">
        <Select<Persona> label={t.persona} choices={t.personas} value={persona} onChange={setPersona} />
        <div class="plots">
          {(["level", "order", "stock"] as const).map((curve) => (
            <Course key={curve} evaluation={evaluation} persona={persona} curve={curve} />
          ))}
        </div>
      </section>
      <div class="plots">
        <section class="card stack">
          <h2>{t.patrols}</h2>
          <div class="patrol-maps">
            {patrols.map((map) => (
              <Patrols key={map.policy} map={map} most={most} />
            ))}
          </div>
        </section>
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

/** Runs a small evaluation of the config, and plots it. */
export function Compare(): VNode {
  const [campaigns = 1, setCampaigns] = useState<number | undefined>(4);
  const [seed = 0, setSeed] = useState<number | undefined>(0);
  const asked = (): Job<Api, Comparison> => async (api) => api.evaluate(await currentConfig(), campaigns, seed);
  const [wanted, setWanted] = useState<Job<Api, Comparison>>();
  const job = useJob(evaluator, wanted);
  const shown = job.latest;
  const submit = (event: Event): void => {
    event.preventDefault();
    setWanted(asked);
  };
  const save = (): void => saveFile("evaluation.json", JSON.stringify(shown?.evaluation), "application/json");
  return (
    <>
      <form class="card stack" onSubmit={submit}>
        <div class="fields">
          <NumberField label={t.campaigns} min={1} max={MOST_CAMPAIGNS} value={campaigns} onChange={setCampaigns} />
          <NumberField label={t.seed} min={0} max={MOST_SEED} value={seed} onChange={setSeed} />
          <Button type="submit" class="primary" icon={Play}>
            {t.evaluate}
          </Button>
          <Button icon={Download} disabled={!shown} onClick={save}>
            {t.saveJson}
          </Button>
        </div>
        <JobStatus job={job} fraction={job.progress} />
      </form>
      <div class={`stack ${job.busy ? "stale" : ""}`}>
        {shown ? <Findings {...shown} /> : <p class="blank">{t.aboutComparing}</p>}
      </div>
    </>
  );
}
