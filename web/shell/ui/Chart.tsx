import { nice, ticks } from "d3-array";
import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import { compact } from "../numbers.ts";
import { useSize } from "./useSize.ts";
import "../styles/chart.css";

type Range = [number, number];
const MARGIN = { left: 40, right: 16, top: 8, bottom: 20 };
const TAP_PIXELS = 10;

/** From values to pixels. */
export interface Scales {
  x(value: number): number;
  y(value: number): number;
}

export interface Key {
  name: string;
  colour: string;
}

export interface Series extends Key {
  points: [number, number][];
}

interface ChartProps {
  title: string;
  height: number;
  x: Range;
  /** Widened to round numbers. */
  y: Range;
  /** Words along the bottom, in place of numbers. */
  labels?: [number, string][];
  format?(y: number): string;
  legend?: Key[];
  /** Called as a pointer is pressed on the plot or dragged over it. */
  onPick?(x: number): void;
  children(scales: Scales): ComponentChildren;
}

/** A finger may be starting to scroll the page, so it picks only when it taps or moves sideways. */
function isPicking(event: PointerEvent, press: PointerEvent): boolean {
  if (event.pointerType !== "touch") return event.buttons === 1;
  const vertical = Math.abs(event.clientY - press.clientY);
  return Math.abs(event.clientX - press.clientX) > vertical || (event.type === "pointerup" && vertical < TAP_PIXELS);
}

/** A titled pair of axes that fills its width. Its children draw the data. */
export function Chart({ title, height, x, y, labels, format = compact, legend, onPick, children }: ChartProps): VNode {
  const ref = useRef<HTMLElement>(null);
  const width = Math.max(useSize(ref).width, 100);
  const rowCount = Math.max(height / 40, 2);
  const [bottom, top] = nice(y[0], y[1] > y[0] ? y[1] : y[0] + 1, rowCount);
  const rows = ticks(bottom, top, rowCount);
  const across = (width - MARGIN.left - MARGIN.right) / (x[1] - x[0] || 1);
  const up = (height - MARGIN.top - MARGIN.bottom) / (top - bottom);
  const scales: Scales = {
    x: (value) => MARGIN.left + (value - x[0]) * across,
    y: (value) => MARGIN.top + (top - value) * up,
  };
  const numbers = ticks(x[0], x[1], width / 80).filter(Number.isInteger);
  const press = useRef<PointerEvent>(undefined);
  const pick = (event: PointerEvent): void => {
    if (event.type === "pointerdown") press.current = event;
    const left = ref.current?.getBoundingClientRect().left ?? 0;
    if (isPicking(event, press.current ?? event)) onPick?.(x[0] + (event.clientX - left - MARGIN.left) / across);
  };
  return (
    <figure class={`chart ${onPick ? "pickable" : ""}`} ref={ref}>
      <figcaption class="row small">
        <b>{title}</b>
        {legend?.map(({ name, colour }) => (
          <span key={name} class="muted">
            <i style={{ background: colour }} /> {name}
          </span>
        ))}
      </figcaption>
      <svg role="img" aria-label={title} height={height} onPointerDown={pick} onPointerMove={pick} onPointerUp={pick}>
        {rows.map((value) => (
          <g key={value} transform={`translate(0 ${scales.y(value)})`}>
            <line class="rule" x1={MARGIN.left} x2={width - MARGIN.right} />
            <text x={MARGIN.left - 6} y={4} text-anchor="end">
              {format(value)}
            </text>
          </g>
        ))}
        {(labels ?? numbers.map((value) => [value, compact(value)] as const)).map(([value, text]) => (
          <text key={value} x={scales.x(value)} y={height - 4} text-anchor="middle">
            {text}
          </text>
        ))}
        {children(scales)}
      </svg>
    </figure>
  );
}

export function Lines({ series, scales }: { series: Series[]; scales: Scales }): VNode {
  const place = ([x, y]: [number, number]): string => `${scales.x(x).toFixed(1)},${scales.y(y).toFixed(1)}`;
  return (
    <>
      {series.map(({ colour, points }) => (
        <polyline key={colour} style={{ stroke: colour }} points={points.map(place).join(" ")} />
      ))}
    </>
  );
}

/** The range of some values, widened to take in 0. */
export const fromZero = (values: number[]): Range => [Math.min(0, ...values), Math.max(0, ...values)];
