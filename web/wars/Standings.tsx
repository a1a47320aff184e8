import type { VNode } from "preact";
import { theme } from "../shell/preferences.ts";
import { grouped } from "../shell/translate.ts";
import { Chart, fromZero, Lines, type Scales, type Series } from "../shell/ui/Chart.tsx";
import { Glyph } from "./Legend.tsx";
import { PALETTES } from "./paint/palette.ts";
import { SHAPES } from "./paint/vehicles.ts";
import type { Screening } from "./screening.ts";
import { t } from "./strings.ts";

export function Standings({ screening }: { screening: Screening }): VNode {
  const palette = PALETTES[theme.value];
  return (
    <div class="standings">
      {screening.still.value?.standings.map(({ score, vehicles, facilities, strike_cooldown, crashed }, side) => (
        <section key={side} aria-label={t.player(side + 1)} style={{ "--side": palette.sides[side] }}>
          <div class="row name">
            <h2 class="grow" title={screening.stage.names[side]}>
              {screening.stage.names[side]}
            </h2>
            {crashed && <span class="badge bad">{t.crashed}</span>}
            <b class="score">{grouped(score)}</b>
          </div>
          <ul class="plain row small army">
            {vehicles.map((count, kind) => (
              <li key={kind} title={t.kinds[kind]}>
                <Glyph path={SHAPES[kind]} colour={palette.vehicles[side * SHAPES.length + kind]} />
                <span class="unseen">{t.kinds[kind]}</span>
                {count}
              </li>
            ))}
          </ul>
          <p class="small muted">
            {t.facilities(facilities)} · {strike_cooldown > 0 ? t.strikeIn(strike_cooldown) : t.strikeReady}
          </p>
        </section>
      ))}
    </div>
  );
}

function Playhead({ screening, scales }: { screening: Screening; scales: Scales }): VNode {
  const x = scales.x(screening.still.value?.tick ?? 0);
  return <line class="marker" x1={x} x2={x} y1={4} y2={scales.y(0)} />;
}

export function Graphs({ screening }: { screening: Screening }): VNode {
  const { samples, length } = screening.progress.value;
  const graph = (measure: "scores" | "armies"): VNode => {
    const series = PALETTES[theme.value].sides.map(
      (colour, side): Series => ({
        name: screening.stage.names[side] ?? "",
        colour,
        points: samples.map((sample) => [sample.tick, sample[measure][side] ?? 0]),
      }),
    );
    const y = fromZero([10, ...samples.flatMap((sample) => sample[measure])]);
    return (
      <Chart title={t[measure]} height={110} x={[0, length]} y={y} onPick={(tick) => screening.seek(tick)}>
        {(scales) => (
          <>
            <Lines series={series} scales={scales} />
            <Playhead screening={screening} scales={scales} />
          </>
        )}
      </Chart>
    );
  };
  return (
    <div class="graphs">
      {graph("scores")}
      {graph("armies")}
    </div>
  );
}
