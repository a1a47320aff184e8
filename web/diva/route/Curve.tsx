import type { VNode } from "preact";
import { useCallback } from "preact/hooks";
import type { Job } from "../../shell/engine.ts";
import { grouped } from "../../shell/numbers.ts";
import { Chart, fromZero, Lines } from "../../shell/ui/Chart.tsx";
import { JobStatus } from "../../shell/ui/status.tsx";
import { useJob } from "../../shell/useJob.ts";
import { sideEngine } from "../engine.ts";
import type { Curve } from "../pkg/engine.js";
import { t } from "../strings.ts";
import type { Request } from "../study.ts";
import { changeView, turnDials } from "../view.ts";
import type { Api } from "../worker.ts";

const HEIGHT = 150;

/** The best frame-perfect score for each limit on mistakes. */
export function CurveCard({ request }: { request: Request }): VNode {
  const { dials } = request;
  // The curve spans every limit, so choosing one must not draw it again.
  const unlimited = JSON.stringify({ ...request, dials: { ...dials, style: "greedy", max_mistakes: undefined } });
  const job = useJob(
    sideEngine,
    useCallback<Job<Api, Curve>>((api) => api.tradeoff(JSON.parse(unlimited)), [unlimited]),
  );
  const points = (job.busy ? job.latest : job.value) ?? [];
  const limit = dials.style === "greedy" ? (dials.max_mistakes ?? Number.POSITIVE_INFINITY) : 0;
  const isAwaited = job.busy && points.length === 0;
  const hasPlot = isAwaited || points.length > 1;
  return (
    <section class="card stack curve no-print">
      {!hasPlot && <h3>{t.curve}</h3>}
      <JobStatus job={job} label={t.curve} floats />
      {points.length === 1 && <p class="small muted">{t.flatCurve}</p>}
      {hasPlot && (
        <div class={isAwaited ? "awaited" : job.value ? undefined : "stale"}>
          <Plot points={points} limit={limit} />
          <p class="small muted">{t.curveHint}</p>
        </div>
      )}
    </section>
  );
}

function Plot({ points, limit }: { points: Curve; limit: number }): VNode {
  const most = points.at(-1)?.max_mistakes ?? 0;
  const chosen = Math.min(limit, most);
  const score = points[chosen]?.tally.safe_score ?? 0;
  const perfect = points[0]?.tally.safe_score ?? 0;
  const gains = points.map(({ max_mistakes, tally }): [number, number] => [max_mistakes, tally.safe_score - perfect]);
  const caption = t.point(chosen, grouped(score));
  const pick = (wanted: number): void => {
    const mistakes = Math.min(Math.max(Math.round(wanted), 0), most);
    turnDials({ style: "greedy", max_mistakes: mistakes === most ? undefined : mistakes });
    changeView({ showing: "best" });
  };
  const step = (event: KeyboardEvent): void => {
    const to = { ArrowLeft: chosen - 1, ArrowRight: chosen + 1, Home: 0, End: most }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    pick(to);
  };

  return (
    <div
      role="slider"
      tabIndex={0}
      aria-label={t.curve}
      aria-valuemin={0}
      aria-valuemax={most}
      aria-valuenow={chosen}
      aria-valuetext={caption}
      onKeyDown={step}
    >
      <Chart title={t.curve} height={HEIGHT} x={[0, most]} y={fromZero(gains.map(([, gain]) => gain))} onPick={pick}>
        {(scales) => (
          <>
            <Lines series={[{ name: t.score, colour: "var(--accent)", points: gains }]} scales={scales} />
            <circle cx={scales.x(chosen)} cy={scales.y(score - perfect)} r={6} fill="var(--accent)" />
          </>
        )}
      </Chart>
      <p class="small">
        <b>{caption}</b> {points.some((point) => !point.optimal) && <span class="badge warn">{t.notProved}</span>}
      </p>
    </div>
  );
}
