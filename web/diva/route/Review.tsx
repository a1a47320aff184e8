import type { VNode } from "preact";
import { signed } from "../../shell/numbers.ts";
import { clock } from "../clock.ts";
import type { Decision } from "../pkg/engine.js";
import { t } from "../strings.ts";
import type { Answer } from "../useRoutes.ts";
import { riskOf, spanOf, timingOf } from "../words.ts";

function inWords(decisions: Decision[]): string {
  const words = (decision: Decision): string =>
    `${clock(decision.time)} ${t.moves[decision.action]} ${timingOf(decision)}`.trim();
  return (
    decisions
      .filter(({ is_plain }) => !is_plain)
      .map(words)
      .join(", ") || t.plainPlay
  );
}

/** Where the player's own route loses points, most first. */
export function Review({ answer, onShow }: { answer: Answer; onShow(time: number): void }): VNode | null {
  const { differences, request } = answer;
  if (!differences) return null;
  const best = t.bestRoute[request.hands];
  return (
    <section class="card stack review no-print" aria-label={t.review}>
      <h3>{t.review}</h3>
      {differences.length === 0 && <p class="small muted">{t.noDifferences}</p>}
      <ul class="plain">
        {[...differences]
          .sort((a, b) => b.gain - a.gain)
          .map((difference) => (
            <li key={difference.first_note}>
              <button type="button" class="link" onClick={() => onShow(difference.from)}>
                {spanOf(difference)}
              </button>{" "}
              <b>{t.byChanging(signed(difference.gain))}</b>{" "}
              <span class="small muted">{riskOf(difference).join(" · ")}</span>
              <p class="small">
                {t.myRoute}: {inWords(difference.own)}
              </p>
              <p class="small">
                {best}: {inWords(difference.decisions)}
              </p>
            </li>
          ))}
      </ul>
    </section>
  );
}
