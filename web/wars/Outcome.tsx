import type { VNode } from "preact";
import { grouped } from "../shell/numbers.ts";
import { t as shell } from "../shell/strings.ts";
import { Button } from "../shell/ui/buttons.tsx";
import { ErrorNote, ProgressBar } from "../shell/ui/status.tsx";
import { messageOf } from "../shell/wording.ts";
import type { Verdict } from "./pkg/engine.js";
import type { Screening } from "./screening.ts";
import { t } from "./strings.ts";

function resultLine({ leader, is_cut_short, scores }: Verdict, names: string[], length: number): string {
  const tally = [Math.max(...scores), Math.min(...scores)].map(grouped).join("–");
  const who = typeof leader === "number" ? `${t.player(leader + 1)} (${names[leader]})` : undefined;
  return is_cut_short ? t.stoppedEarly(who, tally, grouped(length)) : t.result(who, tally);
}

/** How far the game has been worked out, and then how it ended. */
export function Outcome({ screening }: { screening: Screening }): VNode {
  const { ready, length, explained, result, fault } = screening.progress.value;
  const { names, rules, scenario, seed } = screening.stage;
  const setting = [t.ruleSets[rules], t.scenarios[scenario], `${t.seed} ${seed}`].filter(Boolean).join(" · ");
  return (
    <div class="outcome small">
      {fault && <ErrorNote>{messageOf(fault)}</ErrorNote>}
      <p class="muted">{setting}</p>
      {result && !fault && (
        <p class="muted">
          {resultLine(result, names, length)} · {t.checksum} <code>{result.checksum}</code>
        </p>
      )}
      {screening.working.value ? (
        <ProgressBar
          label={result ? t.explaining : t.workingOut}
          fraction={(result ? explained : ready) / length}
          onCancel={() => screening.stopWork()}
        />
      ) : (
        (!result || explained < length) && (
          <div class="row">
            <p class="grow muted">{shell.cancelled}</p>
            <Button onClick={() => screening.resumeWork()}>{t.resume}</Button>
          </div>
        )
      )}
    </div>
  );
}
