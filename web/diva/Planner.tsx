import { BadgeCheck } from "lucide-preact";
import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Job } from "../shell/engine.ts";
import { grouped, signed } from "../shell/translate.ts";
import { Button } from "../shell/ui/buttons.tsx";
import { JobStatus } from "../shell/ui/status.tsx";
import { useJob } from "../shell/useJob.ts";
import { CurveCard } from "./Curve.tsx";
import { DialPanel, summarise } from "./Dials.tsx";
import { engine } from "./engine.ts";
import { Practice } from "./Practice.tsx";
import type { Figures, Route, Settings } from "./pkg/engine.js";
import { Sheet } from "./Sheet.tsx";
import type { Chart, Dials } from "./shelves.ts";
import { t } from "./strings.ts";
import { Timeline } from "./timeline/Timeline.tsx";
import { Viewport } from "./timeline/viewport.ts";
import type { Api } from "./worker.ts";

const PIXELS_PER_SECOND = 48;

type Difficulty = Settings["difficulty"];

interface Props {
  chart: Chart;
  practice: boolean;
  dials: Dials;
  onDials(change: Partial<Dials>): void;
  onDifficulty(difficulty: Difficulty): void;
}

interface Plan {
  route: Route;
  casual: Figures;
  perfect: Figures;
}

/** Solves a chart under the dials, and shows the route to study or to practise. */
export function Planner({ chart, practice, dials, onDials, onDifficulty }: Props): VNode {
  const [difficulty, setDifficulty] = useState(chart.difficulty);
  const settings = useMemo(() => (difficulty ? { ...dials, difficulty } : undefined), [dials, difficulty]);
  const solve = useMemo((): Job<Api, Plan> | undefined => {
    if (!settings) return undefined;
    return async (api) => ({
      route: await api.solve(chart.csv, settings),
      casual: await api.figures(chart.csv, { ...settings, style: "casual" }),
      perfect: await api.figures(chart.csv, { ...settings, style: "perfect" }),
    });
  }, [chart.csv, settings]);
  const job = useJob(engine, solve);
  const choose = (chosen: Difficulty): void => {
    setDifficulty(chosen);
    onDifficulty(chosen);
  };

  if (!settings) {
    return (
      <div class="card stack blank">
        <p>{t.needsDifficulty}</p>
        <div class="row">
          <Button onClick={() => choose("hard")}>{t.difficulties.hard}</Button>
          <Button onClick={() => choose("extreme")}>{t.difficulties.extreme}</Button>
        </div>
      </div>
    );
  }
  const plan = job.latest;
  const status = <JobStatus job={job} label={t.solving(job.progress?.pass ?? 1)} fraction={job.progress?.fraction} />;
  if (practice) return job.value ? <Practice route={job.value.route} /> : status;
  return (
    <div class="planner">
      <div class="stack side">
        <DialPanel settings={settings} onDials={onDials} onDifficulty={choose} />
        {plan && <CurveCard csv={chart.csv} settings={settings} onDials={onDials} />}
      </div>
      <div class="stack answer">
        {status}
        <p class="print-only small">{summarise(settings)}</p>
        {plan && <Answer chart={chart} plan={plan} stale={!job.value} />}
      </div>
    </div>
  );
}

function Answer({ chart, plan, stale }: { chart: Chart; plan: Plan; stale: boolean }): VNode {
  const { route } = plan;
  const viewport = useMemo(() => new Viewport(Math.min(innerWidth, 960) / PIXELS_PER_SECOND), []);
  const [marked, setMarked] = useState<number>();
  const timeline = useRef<HTMLElement>(null);
  // Open on the part that is most worth a look, and stay there while the dials turn.
  if (viewport.duration === 0) {
    viewport.duration = route.duration;
    viewport.centreOn((route.decisions.find(({ mistake }) => mistake) ?? route.notes[0])?.time ?? 0);
  }
  const show = (time: number): void => {
    setMarked(time);
    viewport.centreOn(time);
    timeline.current?.scrollIntoView({ block: "nearest" });
  };
  const markNear = (time: number, reach: number): void =>
    setMarked(route.decisions.find((decision) => Math.abs(decision.time - time) < reach)?.time);

  return (
    <div class={stale ? "answer-parts stale" : "answer-parts"} aria-busy={stale}>
      <Summary {...plan} />
      <section ref={timeline} class="card flush no-print" aria-label={t.timeline}>
        <Timeline scene={{ ...route, marked }} viewport={viewport} onTap={markNear} />
      </section>
      <Sheet chart={chart} route={route} marked={marked} onShow={show} />
    </div>
  );
}

function Summary({ route: { figures }, casual, perfect }: Plan): VNode {
  const facts = [
    [t.overCasual, signed(figures.score - casual.score)],
    [t.overPerfect, signed(figures.score - perfect.score)],
    [t.attainment, figures.attainment],
    [t.mistakes, figures.mistakes],
    [t.minLife, figures.min_life],
    ...(figures.safe_score === figures.score ? [] : [[t.safeScore, grouped(figures.safe_score)]]),
  ];
  return (
    <div class="card summary">
      <div>
        <output class="score" aria-label={t.score}>
          {grouped(figures.score)}
        </output>
        <span class={figures.optimal ? "badge good" : "badge warn"}>
          {figures.optimal && <BadgeCheck size={14} />}
          {figures.optimal ? t.proved : t.notProved}
        </span>
      </div>
      <dl>
        {facts.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
