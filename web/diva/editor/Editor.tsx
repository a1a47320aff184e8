import { Download, FilePlus, Pencil, Redo2, RotateCcw, Route, Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Job } from "../../shell/engine.ts";
import { saveFile } from "../../shell/files.ts";
import { notifyError } from "../../shell/notices.ts";
import { t as shell } from "../../shell/strings.ts";
import { Button, IconButton } from "../../shell/ui/buttons.tsx";
import { NumberField, Select } from "../../shell/ui/fields.tsx";
import { ErrorNote } from "../../shell/ui/status.tsx";
import { useJob } from "../../shell/useJob.ts";
import { quickEngine } from "../engine.ts";
import { titleOf } from "../library.ts";
import { type Chart, drafts, type Work } from "../shelves.ts";
import { t } from "../strings.ts";
import { type Playhead, usePlayhead } from "../timeline/playhead.ts";
import { Timeline, Transport } from "../timeline/Timeline.tsx";
import { nearest, Viewport } from "../timeline/viewport.ts";
import type { Api } from "../worker.ts";
import { NotePads } from "./NotePads.tsx";
import { NotePanel } from "./NotePanel.tsx";
import { isEmpty } from "./notes.ts";
import { useKeptPosition } from "./position.ts";
import { TempoPanel } from "./TempoPanel.tsx";
import { Video } from "./Video.tsx";
import { BLANK, currentWork, edit, future, newDraftId, past, redo, undo } from "./work.ts";

/** With no video, the clock runs this long past the last note. */
const OPEN_END_SECONDS = 240;
const REWIND_SECONDS = 3;

interface Props {
  /** The chart that is open in the planner. */
  chart: Chart;
  onPlan(chart: Chart): void;
}

function onHistoryKey(event: KeyboardEvent): void {
  const isInText =
    event.target instanceof Element && event.target.closest("dialog, input:is(:not([type]), [type=number])");
  // Keyboards differ in where Z is, and some have none.
  const isZ = /^[ -~]$/.test(event.key) ? event.key.toLowerCase() === "z" : event.code === "KeyZ";
  if (!(event.ctrlKey || event.metaKey) || !isZ || isInText) return;
  event.preventDefault();
  (event.shiftKey ? redo : undo)();
}

export function Editor(props: Props): VNode {
  return drafts.items ? <DraftEditor {...props} /> : <p class="blank">{shell.loading}</p>;
}

function DraftEditor({ chart, onPlan }: Props): VNode {
  const playhead = usePlayhead();
  useKeptPosition(playhead);
  const viewport = useMemo(() => new Viewport(Math.max(4, Math.min(innerWidth, 900) / 110)), []);
  const [selected, setSelected] = useState<number>();
  const [videoLength, setVideoLength] = useState<number>();
  useEffect(() => {
    addEventListener("keydown", onHistoryKey);
    return () => removeEventListener("keydown", onHistoryKey);
  }, []);
  const { notes, tempo, video_start } = currentWork();
  // This also brings the playhead within a video that is shorter than its position.
  useEffect(() => playhead.setVideoStart(video_start), [playhead, video_start, videoLength]);

  const last = notes.at(-1)?.time ?? 0;
  const duration = videoLength === undefined ? last + OPEN_END_SECONDS : Math.max(last, videoLength - video_start, 1);
  const marked = notes.some(({ time }) => time === selected) ? selected : undefined;
  const goTo = (time: number | undefined): void => {
    setSelected(time);
    if (time !== undefined && !playhead.playing.value) playhead.seek(time);
  };
  const tap = (time: number, reach: number): void => {
    const note = nearest(notes, time, reach);
    setSelected(note?.time);
    if (!note) playhead.seek(time);
  };

  // The pads and the timeline act before the focus moves, but what is being typed belongs to the note selected until then.
  const leaveField = (): void => {
    const time = playhead.now();
    document.querySelector<HTMLElement>(".panels input:focus")?.blur();
    // A typed time takes the playhead with it, and the tap was aimed before that.
    if (!playhead.playing.value && playhead.now() !== time) playhead.seek(time);
  };

  return (
    <div class="editor">
      <div class="stack stage" onPointerDownCapture={leaveField}>
        <Video playhead={playhead} onLength={setVideoLength} />
        <section class="card flush" aria-label={t.timeline}>
          <Timeline scene={{ notes, tempo, duration, marked }} viewport={viewport} playhead={playhead} onTap={tap} />
        </section>
        <NotePads playhead={playhead} onNote={setSelected} />
        <div class="row centred transport" data-repeats>
          <IconButton icon={RotateCcw} label={t.back} onClick={() => playhead.seek(playhead.now() - REWIND_SECONDS)} />
          <Transport playhead={playhead} />
          <IconButton icon={Undo2} label={shell.undo} disabled={past.value.length === 0} onClick={undo} />
          <IconButton icon={Redo2} label={t.redo} disabled={future.value.length === 0} onClick={redo} />
        </div>
        <p class="small muted centred">{t.padHint}</p>
      </div>
      <div class="stack panels">
        <NotePanel selected={selected} onSelect={goTo} />
        <TempoPanel playhead={playhead} />
      </div>
      <ChartPanel chart={chart} onPlan={onPlan} playhead={playhead} />
    </div>
  );
}

/** The draft as a whole: its title, what is wrong with it, and where it goes. */
function ChartPanel({ chart, onPlan, playhead }: Props & { playhead: Playhead }): VNode {
  const work = currentWork();
  const check = useMemo((): Job<Api, Chart> | undefined => {
    const notes = work.notes.filter((note) => !isEmpty(note));
    if (notes.length === 0) return undefined;
    return async (api) => ({
      ...(await api.fromDraft({ ...work, notes })),
      file: `${work.title.trim() || "chart"}.csv`,
    });
  }, [work]);
  const { error } = useJob(quickEngine, check);
  const isSound = check !== undefined && !error;
  // A tap may end the typing of a value, so the buttons cannot wait for the check. If it fails, it says why.
  const make = (then: (made: Chart) => void): void => void (check && quickEngine.run(check).then(then, () => {}));
  const plan = (edited: Chart): void => {
    // A draft that was stored without an id gets one.
    if (!work.id) edit({}, { completes: true });
    onPlan({ ...edited, draft: currentWork().id });
  };
  const replace = (draft: Partial<Work>): void => {
    edit(draft);
    playhead.seek(0);
  };
  const editOpenChart = async (): Promise<void> => {
    const { notes, end } = await quickEngine.run((api) => api.open(chart.csv));
    replace({
      id: chart.draft ?? newDraftId(),
      notes,
      end,
      title: titleOf(chart),
      difficulty: chart.difficulty ?? work.difficulty,
    });
  };

  return (
    <section class="card stack">
      <div class="fields">
        <label class="field wide">
          <span>
            {t.title} · {t.notes(work.notes.filter((note) => note.chain !== "piece" && !isEmpty(note)).length)}
          </span>
          <input value={work.title} maxLength={200} onInput={(event) => edit({ title: event.currentTarget.value })} />
        </label>
        <Select
          label={t.difficulty}
          choices={t.difficulties}
          value={work.difficulty}
          onChange={(difficulty) => edit({ difficulty })}
        />
        <NumberField
          label={t.end}
          min={0}
          max={3600}
          step="any"
          placeholder={t.automatic}
          value={work.end}
          onChange={(end) => edit({ end })}
        />
      </div>
      {error && <ErrorNote>{error}</ErrorNote>}
      <div class="row">
        <Button class="primary" icon={Route} disabled={!isSound} onClick={() => make(plan)}>
          {t.plan}
        </Button>
        <Button
          icon={Download}
          disabled={!isSound}
          onClick={() => make(({ file, csv }) => saveFile(file, csv, "text/csv"))}
        >
          {t.saveCsv}
        </Button>
        <Button icon={Pencil} onClick={() => mayReplace() && editOpenChart().catch(notifyError)}>
          {t.editOpen}
        </Button>
        <Button
          icon={FilePlus}
          onClick={() => mayReplace() && replace({ ...BLANK, id: newDraftId(), end: undefined, lag: work.lag })}
        >
          {t.newChart}
        </Button>
      </div>
    </section>
  );
}

const mayReplace = (): boolean => currentWork().notes.length === 0 || confirm(t.replaceDraft);
