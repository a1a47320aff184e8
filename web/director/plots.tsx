import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { compact, decimal } from "../shell/numbers.ts";
import { theme } from "../shell/preferences.ts";
import { Chart, fromZero, type Key, Lines, type Series } from "../shell/ui/Chart.tsx";
import { PALETTES } from "./paint.ts";
import type { Evaluation, PatrolMap, Persona, Policy } from "./pkg/engine.js";
import { t, word } from "./strings.ts";

export type Metric = keyof typeof t.metrics;

const COLOURS: Record<Policy, string> = {
  fixed: "#8a91a3",
  paper: "#e08a00",
  staircase: "#00a078",
  adaptive: "var(--accent)",
};
const WINS = ["escape_rate", "win_rate", "first_ten", "after_patch", "after_hidden_patch"];
/** The share of a persona's place on the axis that its bars fill. */
const GROUP_WIDTH = 0.8;
const HEIGHT = 200;

const keyOf = (policy: Policy): Key => ({ name: t.policies[policy], colour: COLOURS[policy] });

export const formatOf =
  (isShare: boolean, decimals: number) =>
  (value: number): string =>
    isShare ? `${decimal(100 * value, decimals)}%` : compact(value);

interface BarsProps {
  evaluation: Evaluation;
  metric: Metric;
  isShare: boolean;
  personas: Persona[];
}

/** A measure by persona and policy, with its intervals. */
export function Bars({ evaluation, metric, isShare, personas }: BarsProps): VNode {
  const all = evaluation.results.filter((row) => row.metric === metric);
  const hasTarget = WINS.includes(metric);
  const policies = [...new Set(all.map(({ policy }) => policy))];
  const width = GROUP_WIDTH / policies.length;
  return (
    <Chart
      title={t.metrics[metric]}
      height={HEIGHT}
      x={[0, personas.length]}
      y={isShare ? [0, 1] : fromZero(all.flatMap(({ low, high }) => [low, high]))}
      format={formatOf(isShare, 0)}
      labels={personas.map((persona, index) => [index + 0.5, t.personas[persona]])}
      legend={[...policies.map(keyOf), ...(hasTarget ? [{ name: t.target, colour: "var(--text)" }] : [])]}
    >
      {({ x, y }) => (
        <>
          {all
            .filter(({ persona }) => personas.includes(persona))
            .map(({ persona, policy, mean, low, high }) => {
              const middle =
                personas.indexOf(persona) + (1 - GROUP_WIDTH) / 2 + width * (0.5 + policies.indexOf(policy));
              return (
                <g key={persona + policy}>
                  <rect
                    x={x(middle - width / 2) + 1}
                    width={x(width) - x(0) - 2}
                    y={y(Math.max(mean, 0))}
                    height={Math.abs(y(mean) - y(0))}
                    style={{ fill: COLOURS[policy] }}
                  />
                  <line class="marker" x1={x(middle)} x2={x(middle)} y1={y(low)} y2={y(high)} />
                </g>
              );
            })}
          {hasTarget && (
            <path class="marker" stroke-dasharray="4 4" d={`M${x(0)} ${y(evaluation.target)}H${x(personas.length)}`} />
          )}
        </>
      )}
    </Chart>
  );
}

interface CourseProps {
  evaluation: Evaluation;
  persona: Persona;
  curve: keyof typeof t.curves;
}

/** The course of a persona's mean campaign under each policy. */
export function Course({ evaluation, persona, curve }: CourseProps): VNode {
  const curves = evaluation.curves.filter((each) => each.persona === persona);
  const series = curves.map(
    (each): Series => ({ ...keyOf(each.policy), points: each[curve].map((value, index) => [index + 1, value]) }),
  );
  const y = fromZero(curves.flatMap((each) => each[curve]));
  return (
    <Chart title={t.curves[curve]} height={HEIGHT} x={[1, series[0]?.points.length ?? 1]} y={y} legend={series}>
      {(scales) => <Lines series={series} scales={scales} />}
    </Chart>
  );
}

/** How often guards crossed each tile. `most` is the count that gets the full colour. */
export function Patrols({ map, most }: { map: PatrolMap; most: number }): VNode {
  const ref = useRef<HTMLCanvasElement>(null);
  const palette = PALETTES[theme.value];
  useEffect(() => {
    const context = ref.current?.getContext("2d");
    if (!context) return;
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    const dab = (x: number, y: number, fillStyle: string, globalAlpha: number): void =>
      Object.assign(context, { fillStyle, globalAlpha }).fillRect(x, y, 1, 1);
    map.raids.forEach((row, y) => {
      row.forEach((raids, x) => {
        if (raids === null) return;
        dab(x, y, palette.floor, 1);
        dab(x, y, palette.patrol, Math.sqrt(raids / most));
      });
    });
  }, [map, most, palette]);
  const title = `${t.policies[map.policy]} · ${word(map.location)}`;
  return (
    <figure class="patrols small">
      <figcaption>{title}</figcaption>
      <canvas
        ref={ref}
        role="img"
        aria-label={title}
        width={map.raids[0]?.length}
        height={map.raids.length}
        style={{ background: palette.wall }}
      />
    </figure>
  );
}
