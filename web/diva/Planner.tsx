import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Button } from "../shell/ui/buttons.tsx";
import { JobStatus } from "../shell/ui/status.tsx";
import { DialPanel, summarise } from "./Dials.tsx";
import type { Difficulty } from "./pkg/engine.js";
import { Practice } from "./practice/Practice.tsx";
import { CurveCard } from "./route/Curve.tsx";
import { MyRoute } from "./route/MyRoute.tsx";
import { RouteView } from "./route/RouteView.tsx";
import { RouteChoice, StagesCard } from "./route/Stages.tsx";
import { type Note, type Place, sheets, type View } from "./shelves.ts";
import { t } from "./strings.ts";
import type { Request } from "./study.ts";
import { useRoutes } from "./useRoutes.ts";

interface Props {
  /** The chart's id in the library. The sample's is empty. */
  id: string;
  title: string;
  csv: string;
  notes: Note[];
  difficulty: Difficulty;
  /** The difficulty that the chart was made for, if that is known. */
  own: Difficulty | null;
  view: View;
  isPractice: boolean;
  onDifficulty(difficulty: Difficulty): void;
  onPractise(place: Omit<Place, "speed">): void;
}

/** Finds a chart's route under the dials, and shows it to study or to practise. */
export function Planner({
  id,
  title,
  csv,
  notes,
  difficulty,
  own,
  view,
  isPractice,
  onDifficulty,
  onPractise,
}: Props): VNode {
  const { hands, scatter, showing } = view;
  const dials = JSON.stringify(view.dials);
  const request = useMemo(
    (): Request => ({ csv, difficulty, hands, scatter, dials: JSON.parse(dials) }),
    [csv, difficulty, hands, scatter, dials],
  );
  const sheet = sheets.items?.get(id);
  const { job, answer, latest, stages } = useRoutes(request, showing, sheet);
  const progress = { job, label: t.solving(job.progress?.pass ?? 1), fraction: job.progress?.fraction };
  const choice = (
    <RouteChoice
      showing={answer?.showing ?? showing}
      hands={hands}
      stages={stages.value}
      hasMine={sheet !== undefined}
    />
  );

  if (isPractice) {
    if (answer)
      return <Practice key={answer.study.file} id={id} notes={notes} answer={answer} lag={view.lag} choice={choice} />;
    return (
      <>
        <JobStatus {...progress} />
        {choice}
      </>
    );
  }
  return (
    <div class="planner">
      <div class="stack side">
        <DialPanel request={request} own={own} usedScatter={latest?.human.scatter} onDifficulty={onDifficulty} />
        {hands === "human" ? (
          <StagesCard job={stages} isSolving={job.busy} answer={answer} />
        ) : (
          latest && <CurveCard request={request} />
        )}
        <MyRoute id={id} request={request} sheet={sheet} />
      </div>
      <div class="stack answer">
        <JobStatus {...progress} floats={latest !== undefined} />
        {latest && <p class="print-only small">{summarise(latest.request, own, latest.human.scatter)}</p>}
        {latest ? (
          <RouteView
            id={id}
            title={title}
            notes={notes}
            answer={latest}
            isStale={!answer}
            choice={choice}
            onPractise={onPractise}
          />
        ) : (
          !job.busy && showing !== "best" && choice
        )}
      </div>
    </div>
  );
}

/** Stands in for the planner until the player says how to score a chart of unknown difficulty. */
export function AskDifficulty({ onChoose }: { onChoose(difficulty: Difficulty): void }): VNode {
  return (
    <div class="card stack blank">
      <p>{t.needsDifficulty}</p>
      <div class="row">
        <Button onClick={() => onChoose("hard")}>{t.difficulties.hard}</Button>
        <Button onClick={() => onChoose("extreme")}>{t.difficulties.extreme}</Button>
      </div>
    </div>
  );
}
