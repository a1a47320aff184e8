import type { VNode } from "preact";
import { grouped } from "../shell/numbers.ts";
import { t as shell } from "../shell/strings.ts";
import { Button } from "../shell/ui/buttons.tsx";
import { ErrorNote, ProgressBar } from "../shell/ui/status.tsx";
import { messageOf } from "../shell/wording.ts";
import type { Stage, Verdict } from "./pkg/engine.js";
import type { Screening } from "./screening.ts";
import { t } from "./strings.ts";

function resultLine({ leader, is_cut_short, scores }: Verdict, names: string[], length: number): string {
  const tally = [Math.max(...scores), Math.min(...scores)].map(grouped).join("–");
  const who = typeof leader === "number" ? `${t.player(leader + 1)} (${names[leader]})` : undefined;
  return is_cut_short ? t.stoppedEarly(who, tally, grouped(length)) : t.result(who, tally);
}

/** The work that is left on a game, with the button that stops or resumes it. */
export function Work({ screening }: { screening: Screening }): VNode | null {
  const { ready, length, explained, result } = screening.progress.value;
  if (result && explained >= length) return null;
  if (screening.working.value) {
    return (
      <ProgressBar
        label={result ? t.explaining : t.workingOut}
        fraction={(result ? explained : ready) / length}
        onCancel={() => screening.stopWork()}
      />
    );
  }
  return (
    <div class="row small">
      <p class="grow muted">{shell.cancelled}</p>
      <Button onClick={() => screening.resumeWork()}>{t.resume}</Button>
    </div>
  );
}

/** The longest that a game's result can be. Room is kept for it, so that its coming moves no control below it. */
function longestResult({ names }: Stage): string {
  const name = names[0].length >= names[1].length ? names[0] : names[1];
  const line = t.stoppedEarly(`${t.player(1)} (${name})`, "00,000–00,000", "00,000");
  return `${line} · ${t.checksum} 0000000000000000`;
}

/** How far the game has been worked out, and then how it ended. */
export function Outcome({ screening }: { screening: Screening }): VNode {
  const { length, result, fault } = screening.progress.value;
  const { names, rules, scenario, seed } = screening.stage;
  const setting = [t.ruleSets[rules], t.scenarios[scenario], `${t.seed} ${seed}`].filter(Boolean).join(" · ");
  return (
    <div class="outcome small">
      {fault && <ErrorNote>{messageOf(fault)}</ErrorNote>}
      <p class="muted">{setting}</p>
      <div class="result" data-room={longestResult(screening.stage)}>
        {!result && <Work screening={screening} />}
        {result && !fault && (
          <p class="muted">
            {resultLine(result, names, length)} · {t.checksum} <code>{result.checksum}</code>
          </p>
        )}
      </div>
    </div>
  );
}
