import type { VNode } from "preact";
import { grouped } from "../shell/numbers.ts";
import { theme } from "../shell/preferences.ts";
import { Chart, fromZero, Lines, type Scales, type Series } from "../shell/ui/Chart.tsx";
import { KINDS } from "./kinds.ts";
import { Glyph } from "./Legend.tsx";
import { PALETTES } from "./paint/palette.ts";
import { SHAPES } from "./paint/vehicles.ts";
import type { Screening } from "./screening.ts";
import { t } from "./strings.ts";

const UNKNOWN = "–";

const strikeOf = (cooldown: number): string => (cooldown > 0 ? t.strikeIn(cooldown) : t.strikeReady);

/** Whether fog hides a side's army from the side through whose eyes the game is seen. */
const isInFog = ({ stage }: Screening, side: number, eye: number | null | undefined): boolean =>
  stage.constants.fog && eye === 1 - side;

/** It has the same lines before the first frame and whatever the figures, so the controls below it stay in place. */
function Standing({ screening, side }: { screening: Screening; side: number }): VNode {
  const palette = PALETTES[theme.value];
  const frame = screening.still.value;
  const player = frame?.players[side];
  return (
    <section aria-label={t.player(side + 1)} style={{ "--side": palette.sides[side] }}>
      <p class="small muted">
        {t.player(side + 1)}
        {isInFog(screening, side, frame?.eye) && ` · ${t.onlyInSight}`}
      </p>
      <div class="row name">
        <h2 class="grow" title={screening.stage.names[side]} translate={false}>
          {screening.stage.names[side]}
        </h2>
        {player?.crashed && <span class="badge bad">{t.crashed}</span>}
        <b class="score">{player ? grouped(player.score) : UNKNOWN}</b>
      </div>
      <ul class="plain row small army">
        {KINDS.map((kind, index) => (
          <li key={kind} title={t.kinds[kind]}>
            <Glyph path={SHAPES[index]} colour={palette.vehicles[side * SHAPES.length + index]} />
            <span class="unseen">{t.kinds[kind]}</span>
            {frame?.armies[side]?.[index] ?? UNKNOWN}
          </li>
        ))}
      </ul>
      <div class="small muted holdings">
        <p>{frame ? t.facilities(frame.facilities.filter(({ owner }) => owner === side).length) : UNKNOWN}</p>
        <p>{player ? strikeOf(player.strike_cooldown) : UNKNOWN}</p>
      </div>
    </section>
  );
}

export function Standings({ screening }: { screening: Screening }): VNode {
  return (
    <div class="standings">
      <Standing screening={screening} side={0} />
      <Standing screening={screening} side={1} />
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
    const sides = [0, 1].filter((side) => measure === "scores" || !isInFog(screening, side, screening.eye.value));
    const series = sides.map(
      (side): Series => ({
        name: t.player(side + 1),
        colour: PALETTES[theme.value].sides[side] ?? "",
        points: samples.map((sample) => [sample.tick, sample[measure][side] ?? 0]),
      }),
    );
    const y = fromZero([10, ...series.flatMap(({ points }) => points.map(([, value]) => value))]);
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
