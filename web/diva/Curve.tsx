import type { VNode } from "preact";
import { useCallback } from "preact/hooks";
import type { Job } from "../shell/engine.ts";
import { grouped, signed } from "../shell/translate.ts";
import { JobStatus } from "../shell/ui/status.tsx";
import { useJob } from "../shell/useJob.ts";
import { curveEngine } from "./engine.ts";
import type { Curve, Figures, Settings } from "./pkg/engine.js";
import type { Dials } from "./shelves.ts";
import { t } from "./strings.ts";
import type { Api } from "./worker.ts";

const [WIDTH, HEIGHT] = [300, 150];
const PLOT = { left: 54, right: 290, top: 12, bottom: 126 };

interface Props {
  csv: string;
  settings: Settings;
  onDials(change: Partial<Dials>): void;
}

const limitOf = (point: Figures): number => point.max_mistakes ?? 0;

export function CurveCard({ csv, settings, onDials }: Props): VNode {
  // The curve spans every limit, so choosing one must not draw it again.
  const unlimited = JSON.stringify({ ...settings, style: "greedy", max_mistakes: undefined });
  const job = useJob(
    curveEngine,
    useCallback<Job<Api, Curve>>((api) => api.tradeoff(csv, JSON.parse(unlimited)), [csv, unlimited]),
  );
  const points = job.latest ?? [];
  const limit = settings.style === "greedy" ? (settings.max_mistakes ?? Number.POSITIVE_INFINITY) : 0;
  const pick = (point: Figures): void =>
    onDials({ style: "greedy", max_mistakes: point === points.at(-1) ? undefined : limitOf(point) });

  return (
    <section class="card stack curve no-print">
      <h3>{t.curve}</h3>
      <JobStatus job={job} />
      {points.length === 1 && <p class="small muted">{t.flatCurve}</p>}
      {points.length > 1 && (
        <div class={job.value ? undefined : "stale"}>
          <Plot points={points} chosen={points.findLastIndex((point) => limitOf(point) <= limit)} onPick={pick} />
          <p class="small muted">{t.curveHint}</p>
        </div>
      )}
    </section>
  );
}

function Plot({ points, chosen, onPick }: { points: Curve; chosen: number; onPick(point: Figures): void }): VNode {
  const scores = points.map((point) => point.safe_score);
  const [low, high, most] = [Math.min(...scores), Math.max(...scores), Math.max(...points.map(limitOf))];
  const x = (point: Figures): number => PLOT.left + ((PLOT.right - PLOT.left) * limitOf(point)) / most;
  const y = (score: number): number => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (score - low)) / (high - low || 1);
  const line = points.map((point) => `${x(point)},${y(point.safe_score)}`).join(" ");
  const current = points[chosen];
  const caption = current ? t.point(limitOf(current), grouped(current.safe_score)) : "";

  const pickAt = (event: MouseEvent): void => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const at = ((event.clientX - box.left) / box.width) * WIDTH;
    onPick(points.reduce((best, point) => (Math.abs(x(point) - at) < Math.abs(x(best) - at) ? point : best)));
  };
  const step = (event: KeyboardEvent): void => {
    const last = points.length - 1;
    const to = { ArrowLeft: chosen - 1, ArrowRight: chosen + 1, Home: 0, End: last }[event.key];
    const point = points[to ?? -1];
    if (to !== undefined) event.preventDefault();
    if (point) onPick(point);
  };

  return (
    <div
      role="slider"
      tabIndex={0}
      aria-label={t.curve}
      aria-valuemin={0}
      aria-valuemax={most}
      aria-valuenow={current ? limitOf(current) : 0}
      aria-valuetext={caption}
      onClick={pickAt}
      onKeyDown={step}
    >
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
        {[low, (low + high) / 2, high].map((score, index) => (
          <g key={index}>
            <line x1={PLOT.left} x2={PLOT.right} y1={y(score)} y2={y(score)} />
            <text x={PLOT.left - 8} y={y(score) + 4} text-anchor="end">
              {signed(Math.round(score - (scores[0] ?? 0)))}
            </text>
          </g>
        ))}
        <polygon points={`${PLOT.left},${PLOT.bottom} ${line} ${PLOT.right},${PLOT.bottom}`} />
        <polyline points={line} />
        {points.map((point, index) => (
          <g key={limitOf(point)}>
            {(point === current || points.length < 60) && (
              <circle
                class={point === current ? "chosen" : undefined}
                cx={x(point)}
                cy={y(point.safe_score)}
                r={point === current ? 6 : 3}
              />
            )}
            {index % Math.ceil(points.length / 8) === 0 && (
              <text x={x(point)} y={HEIGHT - 6} text-anchor="middle">
                {limitOf(point)}
              </text>
            )}
          </g>
        ))}
      </svg>
      <p class="small">
        <b>{caption}</b> {points.some((point) => !point.optimal) && <span class="badge warn">{t.notProved}</span>}
      </p>
    </div>
  );
}
