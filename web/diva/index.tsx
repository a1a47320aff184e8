import "./diva.css";
import "./messages.ts";
import { Library as Books, FileMusic, FolderOpen } from "lucide-preact";
import type { VNode } from "preact";
import { useCallback, useEffect, useMemo, useState } from "preact/hooks";
import type { Job } from "../shell/engine.ts";
import { pickFiles } from "../shell/files.ts";
import { openTab } from "../shell/router.ts";
import { t as shell } from "../shell/strings.ts";
import { Button } from "../shell/ui/buttons.tsx";
import { DropTarget } from "../shell/ui/DropTarget.tsx";
import { JobStatus } from "../shell/ui/status.tsx";
import { Tabs } from "../shell/ui/Tabs.tsx";
import { useJob } from "../shell/useJob.ts";
import { ChartList } from "./ChartList.tsx";
import { Editor } from "./editor/Editor.tsx";
import { currentWork } from "./editor/work.ts";
import { engine } from "./engine.ts";
import { detailsOf, keepCharts, titleOf } from "./library.ts";
import { useOpening } from "./Opening.tsx";
import { AskDifficulty, Planner } from "./Planner.tsx";
import type { Difficulty } from "./pkg/engine.js";
import { practiseFrom } from "./practice/place.ts";
import { type Chart, charts, places, sheets, type View, view } from "./shelves.ts";
import { t } from "./strings.ts";
import { loadView, openChart } from "./view.ts";
import type { Api } from "./worker.ts";

const TABS = ["route", "practice", "editor"] as const;

const loadSample: Job<Api, Chart> = async (api) => ({
  ...(await api.sample()),
  original_title: "提灯",
  file: "paper-lanterns.csv",
});

export default function RoutePlanner(): VNode {
  const sample = useJob(engine, loadSample);
  useEffect(() => void loadView(), []);
  const areLoaded = [charts, sheets, places].map((shelf) => shelf.items).every(Boolean);
  if (sample.error || sample.cancelled) return <JobStatus job={sample} />;
  if (!sample.value || !view.value || !areLoaded) return <p class="blank">{shell.loading}</p>;
  return <Page builtIn={sample.value} view={view.value} />;
}

/** Opens a chart, and leaves the editor, which would go on showing its draft. */
function showChart(id: string | undefined): void {
  openChart(id);
  const [tab, showTab] = openTab(TABS, "route");
  if (tab === "editor") showTab("route");
}

function Page({ builtIn, view }: { builtIn: Chart; view: View }): VNode {
  const [tab, showTab] = openTab(TABS, "route");
  const [sample, setSample] = useState(builtIn);
  const [isListOpen, setIsListOpen] = useState(false);
  const onOpened = useCallback((ids: string[]) => {
    showChart(ids[0]);
    setIsListOpen(ids.length > 1);
  }, []);
  const opening = useOpening(onOpened);
  const kept = view.chart === undefined ? undefined : charts.items?.get(view.chart);
  const id = kept ? (view.chart ?? "") : "";
  const chart = kept ?? sample;
  const opened = useJob(
    engine,
    useMemo((): Job<Api, ReturnType<Api["open"]>> => (api) => api.open(chart.csv), [chart.csv]),
  );
  const { difficulty } = chart;
  const isRescored = opened.value && difficulty && difficulty !== opened.value.difficulty;

  const scoreAs = (difficulty: Difficulty): void => {
    if (!kept) setSample({ ...sample, difficulty });
    else if (difficulty !== kept.difficulty) charts.put(id, { ...kept, difficulty });
  };
  const plan = async (edited: Chart): Promise<void> => {
    showChart((await keepCharts([edited]))[0]);
    scrollTo(0, 0);
  };
  const panel = (): VNode => {
    if (tab === "editor") return <Editor chart={chart} onPlan={plan} />;
    if (!opened.value) return <JobStatus job={opened} />;
    if (!difficulty)
      return chart.grade ? <p class="card blank">{t.otherRules}</p> : <AskDifficulty onChoose={scoreAs} />;
    return (
      <Planner
        key={id}
        id={id}
        title={titleOf(chart)}
        csv={chart.csv}
        notes={opened.value.notes}
        difficulty={difficulty}
        own={opened.value.difficulty}
        view={view}
        isPractice={tab === "practice"}
        onDifficulty={scoreAs}
        onPractise={(place) => {
          practiseFrom(id, place);
          showTab("practice");
          scrollTo(0, 0);
        }}
      />
    );
  };

  return (
    <div class="diva stack" data-tab={tab}>
      <div class="row song">
        {tab === "editor" ? (
          <Heading
            title={currentWork().title.trim() || t.untitled}
            badge={t.draft}
            details={t.difficulties[currentWork().difficulty]}
          />
        ) : (
          <Heading
            title={titleOf(chart)}
            badge={kept ? undefined : t.sample}
            details={detailsOf(chart) + (isRescored ? ` · ${t.scoredAs(t.difficulties[difficulty])}` : "")}
          />
        )}
        <div class="row no-print">
          <Button icon={FileMusic} onClick={() => pickFiles({ multiple: true }).then(opening.open)}>
            {t.openChart}
          </Button>
          <Button icon={FolderOpen} class="roomy" onClick={() => pickFiles({ folder: true }).then(opening.open)}>
            {t.openFolder}
          </Button>
          <Button icon={Books} onClick={() => setIsListOpen(true)}>
            {t.library}
          </Button>
        </div>
      </div>
      {opening.status}
      <Tabs label={t.views} tabs={t.tabs} value={tab} onChange={showTab}>
        {panel()}
      </Tabs>
      {isListOpen && (
        <ChartList
          sample={sample}
          current={chart}
          onChoose={showChart}
          onFiles={opening.open}
          onClose={() => setIsListOpen(false)}
        />
      )}
      {tab !== "editor" && <DropTarget onFiles={opening.open} />}
    </div>
  );
}

function Heading({ title, badge, details }: { title: string; badge?: string; details: string }): VNode {
  return (
    <div class="grow">
      <h2>
        {title} {badge && <span class="badge">{badge}</span>}
      </h2>
      <p class="small muted">{details}</p>
    </div>
  );
}
