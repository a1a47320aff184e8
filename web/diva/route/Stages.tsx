import type { VNode } from "preact";
import { signed } from "../../shell/numbers.ts";
import { Button } from "../../shell/ui/buttons.tsx";
import { JobStatus } from "../../shell/ui/status.tsx";
import type { JobState } from "../../shell/useJob.ts";
import type { Stage } from "../pkg/engine.js";
import type { View } from "../shelves.ts";
import { t } from "../strings.ts";
import type { Answer } from "../useRoutes.ts";
import { changeView } from "../view.ts";
import { meanOf, spanOf } from "../words.ts";

interface ChoiceProps {
  showing: View["showing"];
  hands: View["hands"];
  stages?: Stage[];
  hasMine: boolean;
}

/** Chooses the route on show: the best, one of its stages, or the player's own. */
export function RouteChoice({ showing, hands, stages, hasMine }: ChoiceProps): VNode | null {
  // A plan has this control from the start, so that nothing moves when its stages come.
  if (hands !== "human" && !hasMine) return null;
  const chosenStage = hands === "human" && typeof showing === "number" ? showing : 0;
  const earlierStages = stages ? stages.length - 1 : chosenStage;
  const choose = (value: string): void =>
    changeView({ showing: value === "best" || value === "mine" ? value : Number(value) });
  return (
    <select aria-label={t.routeOnShow} value={showing} onChange={(event) => choose(event.currentTarget.value)}>
      <option value="best">{t.bestRoute[hands]}</option>
      {hasMine && <option value="mine">{t.myRoute}</option>}
      {Array.from({ length: earlierStages }, (_, index) => (
        <option key={index} value={index + 1}>
          {t.stage(index + 1)}
        </option>
      ))}
    </select>
  );
}

interface CardProps {
  job: JobState<Stage[], unknown>;
  /** Whether the route that the stages wait for is on its way. */
  isSolving: boolean;
  answer?: Answer;
}

/** The order in which to learn the plan. The last stage is the plan itself. */
export function StagesCard({ job, isSolving, answer }: CardProps): VNode | null {
  const stages = job.value ?? [];
  if (job.value && stages.length < 2) return null;
  const plan = answer?.best;
  const added = (stage: Stage): string =>
    stage.passages
      .flatMap((number) => plan?.passages[number - 1] ?? [])
      .map(spanOf)
      .join(", ");
  return (
    <section class="card stack stages no-print" aria-label={t.stages}>
      <h3>{t.stages}</h3>
      <p class="small muted">{t.stagesHint}</p>
      <JobStatus job={job} floats />
      <ol class={!job.value && (job.busy || isSolving) ? "plain choices awaited" : "plain choices"}>
        {stages.map((stage, index) => {
          const showing = index + 1 === stages.length ? "best" : index + 1;
          return (
            <li key={index}>
              <Button aria-pressed={answer?.showing === showing} onClick={() => changeView({ showing })}>
                <span>
                  {t.stage(index + 1)}: {plan && signed(meanOf(stage) - meanOf(plan.plain))}
                </span>
                <span class="small muted">
                  {t.things(stage.effort)} · {t.adds(added(stage))}
                </span>
              </Button>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
