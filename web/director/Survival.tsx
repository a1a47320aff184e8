import { ChevronsRight, Pause, Play, RotateCcw, SkipForward } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { notifyError } from "../shell/notices.ts";
import { decimal } from "../shell/numbers.ts";
import { t as shell } from "../shell/strings.ts";
import { Button, IconButton } from "../shell/ui/buttons.tsx";
import { Chart, fromZero, Lines, type Series } from "../shell/ui/Chart.tsx";
import { useShortcuts } from "../shell/ui/keys.ts";
import { clock, Speed } from "./Controls.tsx";
import { WhyList } from "./Journal.tsx";
import { NewCampaign } from "./NewCampaign.tsx";
import type { Attempt, SurvivalFrame } from "./pkg/engine.js";
import { t } from "./strings.ts";
import * as campaign from "./survivor.ts";

const SPEEDS = [1, 2, 4, 8, 16, 64];
/** The metres of the way that are in view, and how many of them lie behind the player. */
const IN_VIEW = 24;
const BEHIND = 6;
const LANES = [0, -1.3, 1.3, -0.65, 0.65];
const CHART_HEIGHT = 170;

function pressed({ code, repeat }: KeyboardEvent): boolean {
  if (code === "Space" && !repeat) campaign.toggle();
  return code === "Space";
}

/** The way to the checkpoint from above, in metres. */
function Corridor({ frame: { walked, length, crates, enemies } }: { frame: SurvivalFrame }): VNode {
  return (
    <svg class="corridor" role="img" aria-label={t.corridor} viewBox={`${walked - BEHIND} -2.5 ${IN_VIEW} 5`}>
      <rect class="way" x={-1} y={-2.2} width={length + IN_VIEW} height={4.4} />
      {Array.from({ length: length / 2 }, (_, index) => (
        <path key={index} class="joint" d={`M${2 * index} -2.2v4.4`} />
      ))}
      <rect class="checkpoint" x={length} y={-2.2} width={0.5} height={4.4} />
      {crates.map((at) => (
        <rect key={at} class="crate" x={at - 0.4} y={-2} width={0.8} height={0.8} opacity={at < walked ? 0.3 : 1} />
      ))}
      {enemies.map(({ distance, boss }, index) => (
        <circle
          key={index}
          class="enemy"
          cx={walked + distance}
          cy={LANES[index % LANES.length]}
          r={boss ? 0.8 : 0.4}
        />
      ))}
      <circle class="survivor" cx={walked} r={0.45} />
    </svg>
  );
}

function Meters({ frame: { kit, full, intensity, walked, length } }: { frame: SurvivalFrame }): VNode {
  const meters = [
    { name: t.way, value: walked, most: length, text: `${Math.round((100 * walked) / length)}%` },
    ...(["health", "ammo", "healing"] as const).map((name) => ({
      name: t.kit[name],
      value: kit[name],
      most: full[name],
      text: Math.ceil(kit[name]),
    })),
    { name: t.intensity, value: intensity, most: 1, text: intensity.toFixed(2) },
  ];
  return (
    <div class="meters small">
      {meters.map(({ name, value, most, text }) => (
        <label key={name}>
          {name} <b>{text}</b>
          <progress value={value} max={most} />
        </label>
      ))}
    </div>
  );
}

function History({ attempts, checkpoints }: { attempts: Attempt[]; checkpoints: number }): VNode {
  const line = (name: string, colour: string, of: (attempt: Attempt) => number): Series => ({
    name,
    colour,
    points: attempts.map((attempt, index) => [index + 1, of(attempt)]),
  });
  const level = line(t.level, "var(--accent)", ({ level }) => level);
  const supplies = [
    line(t.kit.health, "var(--good)", ({ left }) => left.health),
    line(t.kit.ammo, "var(--amber)", ({ left }) => left.ammo),
  ];
  const x: [number, number] = [1, Math.max(attempts.length, checkpoints)];
  const y = fromZero([2, ...attempts.map(({ level }) => level)]);
  return (
    <div class="card plots">
      <Chart
        title={t.curves.level}
        height={CHART_HEIGHT}
        x={x}
        y={y}
        legend={[level, { name: t.lost, colour: "var(--bad)" }]}
      >
        {(scales) => (
          <>
            <Lines series={[level]} scales={scales} />
            {attempts.map(
              ({ won, level }, index) =>
                !won && <circle key={index} class="enemy" cx={scales.x(index + 1)} cy={scales.y(level)} r={3} />,
            )}
          </>
        )}
      </Chart>
      <Chart title={t.leftAfter} height={CHART_HEIGHT} x={x} y={[0, 100]} legend={supplies}>
        {(scales) => <Lines series={supplies} scales={scales} />}
      </Chart>
    </div>
  );
}

/** A persona's campaign in the survival game. */
export function Survival(): VNode {
  const [choosing, setChoosing] = useState(false);
  useShortcuts(pressed);
  useEffect(() => {
    if (!campaign.view.peek()) campaign.reopen().catch(notifyError);
    return campaign.pause;
  }, []);
  if (!campaign.view.value) return <p class="blank">{shell.loading}</p>;
  const { frame, attempts } = campaign.view.value;
  const { persona = "average", policy, seed } = campaign.setup.value;
  const isPlaying = campaign.playing.value;
  const skipTo = (count: number): void => {
    campaign.pause();
    campaign.advance(count, 0).catch(notifyError);
  };
  return (
    <div class="survival stack">
      <div class="card stack">
        <div class="row">
          <div class="grow">
            <h2>{t.checkpointAt(frame.checkpoint, frame.checkpoints)}</h2>
            <p class="small muted">
              {t.personas[persona]} · {t.policies[policy]} · {t.seed} {seed}
            </p>
          </div>
          <Button icon={RotateCcw} onClick={() => setChoosing(true)}>
            {t.newCampaign}
          </Button>
        </div>
        <Corridor frame={frame} />
        <Meters frame={frame} />
        <div class="row controls">
          <IconButton
            class="icon primary"
            icon={isPlaying ? Pause : Play}
            label={isPlaying ? t.pause : t.play}
            disabled={frame.over}
            data-repeats
            onClick={campaign.toggle}
          />
          <Button icon={SkipForward} disabled={frame.over} data-repeats onClick={() => skipTo(attempts.length + 1)}>
            {t.finishAttempt}
          </Button>
          <Button icon={ChevronsRight} disabled={frame.over} onClick={() => skipTo(campaign.ALL_ATTEMPTS)}>
            {t.finishAll}
          </Button>
          <Speed speeds={SPEEDS} speed={campaign.speed} />
          <span class="badge clock">{clock(frame.t)}</span>
          <span class="badge">
            {t.level} {decimal(frame.level, 2)}
          </span>
          <span class="badge">{t.phases[frame.phase]}</span>
        </div>
        <p class="small muted">{t.aboutSurvival}</p>
        <p>{t.record(attempts.filter(({ won }) => won).length, attempts.length)}</p>
      </div>
      <History attempts={attempts} checkpoints={frame.checkpoints} />
      <div class="card stack">
        <h2>{t.decisions}</h2>
        <WhyList why={[...frame.reasons].reverse()} />
      </div>
      {choosing && (
        <NewCampaign
          game="survival"
          last={campaign.setup.value}
          onStart={campaign.start}
          onClose={() => setChoosing(false)}
        />
      )}
    </div>
  );
}
