import type { VNode } from "preact";
import { grouped } from "../../shell/numbers.ts";
import { Facts } from "../Facts.tsx";
import { Glyphs } from "../glyphs.tsx";
import type { Decision } from "../pkg/engine.js";
import { t } from "../strings.ts";
import type { Study } from "../study.ts";
import type { Playhead } from "../timeline/playhead.ts";
import { indexFrom } from "../timeline/viewport.ts";
import { remarkOn, timingOf, toneOf } from "../words.ts";
import { RUN_UP_SECONDS } from "./place.ts";

/** A cue says "now" for this long on each side of its note. */
const NOW_SECONDS = 0.12;

/** Counts down to the next decision. */
export function Cue({ study: { decisions, moments }, playhead }: { study: Study; playhead: Playhead }): VNode {
  const now = playhead.time.value;
  let index = indexFrom(decisions, now - NOW_SECONDS);
  // Of two decisions that are close together, the later one takes over halfway.
  if (index + 1 < decisions.length && 2 * now > (decisions[index]?.time ?? 0) + (decisions[index + 1]?.time ?? 0))
    index++;
  const decision = decisions[index];
  const following = decisions[index + 1];
  const moment = moments[indexFrom(moments, now) - 1];
  const wait = (decision?.time ?? Number.POSITIVE_INFINITY) - now;
  const isNow = wait < NOW_SECONDS;
  return (
    <section class={`card cue ${decision ? toneOf(decision) : ""} ${isNow ? "now" : ""}`} aria-label={t.nextDecision}>
      <Facts
        facts={[
          [t.columns.combo, moment?.combo ?? 0],
          [t.score, grouped(moment?.score ?? 0)],
          [t.life, moment?.life ?? "–"],
        ]}
      />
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
