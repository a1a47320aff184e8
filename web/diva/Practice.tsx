import { SkipBack, SkipForward } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { preference } from "../shell/preferences.ts";
import { grouped } from "../shell/translate.ts";
import { IconButton } from "../shell/ui/buttons.tsx";
import { Checkbox } from "../shell/ui/fields.tsx";
import { soundCues } from "./cues.ts";
import { Glyphs } from "./glyphs.tsx";
import type { Decision, Route } from "./pkg/engine.js";
import { t } from "./strings.ts";
import { type Playhead, usePlayhead } from "./timeline/playhead.ts";
import { Timeline, Transport } from "./timeline/Timeline.tsx";
import { indexFrom, Viewport } from "./timeline/viewport.ts";
import { remarkOn, timingOf, toneOf } from "./words.ts";

/** The run-up to a decision that is skipped to, and the length of its countdown bar. */
const RUN_UP_SECONDS = 3;
/** A cue says "now" for this long on each side of its note. */
const NOW_SECONDS = 0.12;

const sound = preference("diva-sound", ["on", "off"], "on");

export function Practice({ route }: { route: Route }): VNode {
  const playhead = usePlayhead();
  const viewport = useMemo(() => new Viewport(Math.max(5, Math.min(innerWidth, 1400) / 130)), []);
  const audible = sound.value === "on";
  useEffect(() => (audible ? soundCues(route, playhead) : undefined), [audible, route, playhead]);

  const skip = (forwards: boolean): void => {
    const [now, starts] = [playhead.now(), route.decisions.map(({ time }) => time - RUN_UP_SECONDS)];
    const to = forwards ? starts.find((time) => time > now + 0.01) : (starts.findLast((time) => time < now - 0.5) ?? 0);
    if (to !== undefined) playhead.seek(to);
  };
  return (
    <div class="stack">
      <Cue route={route} playhead={playhead} />
      <section class="card flush" aria-label={t.timeline}>
        <Timeline scene={route} viewport={viewport} playhead={playhead} />
      </section>
      <div class="row centred">
        <IconButton icon={SkipBack} label={t.previousDecision} onClick={() => skip(false)} />
        <Transport playhead={playhead} />
        <IconButton icon={SkipForward} label={t.nextDecision} onClick={() => skip(true)} />
        <Checkbox
          label={t.sound}
          value={audible}
          onChange={(on) => {
            sound.value = on ? "on" : "off";
          }}
        />
      </div>
    </div>
  );
}

function Cue({ route: { decisions, moments }, playhead }: { route: Route; playhead: Playhead }): VNode {
  const now = playhead.time.value;
  const index = indexFrom(decisions, now - NOW_SECONDS);
  const [decision, following] = [decisions[index], decisions[index + 1]];
  const moment = moments[indexFrom(moments, now) - 1];
  const wait = (decision?.time ?? Number.POSITIVE_INFINITY) - now;
  const isNow = wait < NOW_SECONDS;
  return (
    <section class={`card cue ${decision ? toneOf(decision) : ""} ${isNow ? "now" : ""}`} aria-label={t.nextDecision}>
      <dl>
        {[
          [t.columns.combo, moment?.combo ?? 0],
          [t.score, grouped(moment?.score ?? 0)],
          [t.life, moment?.life ?? "–"],
        ].map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {decision ? (
        <div class="call">
          <p class="muted">
            {t.columns.combo} {decision.combo ?? t.start} +{decision.count} ·{" "}
            {isNow ? t.now : t.inSeconds(wait.toFixed(1))}
          </p>
          <p class="order" aria-live="polite">
            <Order decision={decision} />
          </p>
          <p>{remarkOn(decision)}</p>
        </div>
      ) : (
        <p class="call muted">{t.noMore}</p>
      )}
      <div class="countdown" style={{ scale: `${Math.max(0, Math.min(1, 1 - wait / RUN_UP_SECONDS))} 1` }} />
      <p class="following muted">
        {following && (
          <>
            {t.next}: <Order decision={following} />
          </>
        )}
      </p>
    </section>
  );
}

function Order({ decision }: { decision: Decision }): VNode {
  return (
    <>
      <Glyphs letters={decision.buttons} /> {t.moves[decision.action]} <small>{timingOf(decision)}</small>
    </>
  );
}
