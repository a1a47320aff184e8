import "./diva.css";
import { Library as Books, FileMusic, FolderOpen } from "lucide-preact";
import type { VNode } from "preact";
import { useCallback, useMemo, useState } from "preact/hooks";
import type { Job } from "../shell/engine.ts";
import { pickFiles } from "../shell/files.ts";
import { link, route } from "../shell/router.ts";
import { t as shell } from "../shell/strings.ts";
import { Button } from "../shell/ui/buttons.tsx";
import { DropTarget } from "../shell/ui/DropTarget.tsx";
import { JobStatus } from "../shell/ui/status.tsx";
import { Tabs } from "../shell/ui/Tabs.tsx";
import { useJob } from "../shell/useJob.ts";
import { ChartList } from "./ChartList.tsx";
import { DEFAULT_DIALS } from "./Dials.tsx";
import { Editor } from "./editor/Editor.tsx";
import { engine } from "./engine.ts";
import { detailsOf, keepCharts, titleOf } from "./library.ts";
import { useOpening } from "./Opening.tsx";
import { Planner } from "./Planner.tsx";
import { type Chart, charts, type View, views } from "./shelves.ts";
import { t } from "./strings.ts";
import type { Api } from "./worker.ts";

const VIEW = "current";
const TABS = ["route", "practice", "editor"] as const;

const loadSample: Job<Api, Chart> = async (api) => ({ ...(await api.sample()), file: "paper-lanterns.csv" });

const currentView = (): View => views.items?.get(VIEW) ?? { dials: DEFAULT_DIALS };

function showTab(tab: (typeof TABS)[number]): void {
  location.hash = link("diva", tab === "route" ? {} : { tab });
}

/** A limit on mistakes belongs to one chart's curve, so it does not carry over. */
function openChart(chart: string | undefined): void {
  views.put(VIEW, { chart, dials: { ...currentView().dials, max_mistakes: undefined } });
}

export default function RoutePlanner(): VNode {
  const sample = useJob(engine, loadSample);
  const [listOpen, setListOpen] = useState(false);
  const onOpened = useCallback((ids: string[]) => {
    openChart(ids[0]);
    setListOpen(ids.length > 1);
  }, []);
  const opening = useOpening(onOpened);
  const view = currentView();
  const tab = TABS.find((each) => each === route.value.params.get("tab")) ?? "route";
  const kept = view.chart === undefined ? undefined : charts.items?.get(view.chart);
  const chart = kept ?? sample.value;
  const dialsText = JSON.stringify(view.dials);
  const dials = useMemo(() => JSON.parse(dialsText), [dialsText]);

  if (sample.error || sample.cancelled) return <JobStatus job={sample} />;
  if (!chart || !sample.value || !views.items || !charts.items) return <p class="blank">{shell.loading}</p>;

  const plan = async (edited: Chart): Promise<void> => {
    openChart((await keepCharts([edited]))[0]);
    showTab("route");
  };
  return (
    <div class="diva stack">
      <div class="row song">
        <div class="grow">
          <h2>
            {titleOf(chart)} {!kept && <span class="badge">{t.sample}</span>}
          </h2>
          <p class="small muted">{detailsOf(chart)}</p>
        </div>
        <div class="row no-print">
          <Button icon={FileMusic} onClick={() => pickFiles({ multiple: true }).then(opening.open)}>
            {t.openChart}
          </Button>
          <Button icon={FolderOpen} class="roomy" onClick={() => pickFiles({ folder: true }).then(opening.open)}>
            {t.openFolder}
          </Button>
          <Button icon={Books} onClick={() => setListOpen(true)}>
            {t.library}
          </Button>
        </div>
      </div>
      {opening.status}
      <Tabs label={t.views} tabs={t.tabs} value={tab} onChange={showTab}>
        {tab === "editor" ? (
          <Editor chart={chart} onPlan={plan} />
        ) : (
          <Planner
            key={chart.csv}
            chart={chart}
            practice={tab === "practice"}
            dials={dials}
            onDials={(change) => views.put(VIEW, { ...view, dials: { ...dials, ...change } })}
            onDifficulty={(difficulty) => kept && view.chart && charts.put(view.chart, { ...kept, difficulty })}
          />
        )}
      </Tabs>
      {listOpen && (
        <ChartList
          sample={sample.value}
          current={chart}
          onChoose={openChart}
          onFiles={opening.open}
          onClose={() => setListOpen(false)}
        />
      )}
      {tab !== "editor" && <DropTarget onFiles={opening.open} />}
    </div>
  );
}
