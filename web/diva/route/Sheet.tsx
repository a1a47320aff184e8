import { Download, Play, Printer, Repeat } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Job } from "../../shell/engine.ts";
import { saveFile } from "../../shell/files.ts";
import { notifyError } from "../../shell/notices.ts";
import { signed } from "../../shell/numbers.ts";
import { Button, IconButton } from "../../shell/ui/buttons.tsx";
import { clock } from "../clock.ts";
import { quickEngine } from "../engine.ts";
import { Glyphs } from "../glyphs.tsx";
import type { Decision, RatedPassage } from "../pkg/engine.js";
import type { Place } from "../shelves.ts";
import { t } from "../strings.ts";
import type { Answer } from "../useRoutes.ts";
import { remarkOn, riskOf, spanOf, timingOf, toneOf } from "../words.ts";
import type { Api } from "../worker.ts";

/** More than any real song has. */
const FIRST_PASSAGES = 100;

interface RowProps {
  marked?: number;
  onShow(time: number): void;
  onPractise(place: Omit<Place, "speed">): void;
}

interface Props extends RowProps {
  title: string;
  answer: Answer;
  isStale: boolean;
}

export function Sheet({ title, answer: { request, study }, isStale, ...rowProps }: Props): VNode {
  const { passages, route } = study;
  const [isWhole, setIsWhole] = useState(false);
  const [isPrinting, setIsPrinting] = useState(false);
  useEffect(() => {
    if (isPrinting) print();
    setIsPrinting(false);
  }, [isPrinting]);
  const shown = isWhole || isPrinting ? passages : passages.slice(0, FIRST_PASSAGES);
  const download = (label: string, name: string, type: string, content: Job<Api, string>): VNode => (
    <Button
      icon={Download}
      disabled={isStale}
      onClick={() => quickEngine.run(content).then((text) => saveFile(name, text, type), notifyError)}
    >
      {label}
    </Button>
  );

  return (
    <section class="card stack sheet">
      <div class="row">
        <h3 class="grow">{t.sheet}</h3>
        <div class="row small no-print">
          <Button icon={Printer} disabled={isStale} onClick={() => setIsPrinting(true)}>
            {t.print}
          </Button>
          {download(t.sheetFile, `${title} sheet.csv`, "text/csv", (api) => api.writeSheet(request, route))}
          {download(t.drawingFile, `${title}.svg`, "image/svg+xml", (api) => api.drawing(request, route))}
          {download(t.routeFile, `${title}.json`, "application/json", async () => study.file)}
        </div>
      </div>
      {passages.length > 0 && (
        <table aria-label={t.sheet}>
          <thead>
            <tr>
              {Object.values(t.columns).map((column) => (
                <th key={column}>{column}</th>
              ))}
            </tr>
          </thead>
          {shown.map((passage) => (
            <Passage key={passage.first_note} passage={passage} {...rowProps} />
          ))}
        </table>
      )}
      {shown.length < passages.length && <Button onClick={() => setIsWhole(true)}>{t.showAll(passages.length)}</Button>}
      <p class="small muted">{passages.length > 0 ? t.sheetKey : t.emptySheet}</p>
    </section>
  );
}

/** The number of the note that a decision is counted from. */
const anchorOf = (decision?: Decision): number | undefined => decision && decision.note - decision.count;

function Passage({ passage, marked, onShow, onPractise }: RowProps & { passage: RatedPassage }): VNode {
  const { decisions, gain, effort, from, to } = passage;
  return (
    <tbody>
      <tr class="passage">
        <th scope="rowgroup" colSpan={Object.keys(t.columns).length}>
          <div class="row">
            <b>{signed(gain)}</b>
            <span class="grow small muted">{[t.things(effort), ...riskOf(passage)].join(" · ")}</span>
            <span class="no-print">
              <IconButton
                icon={Repeat}
                label={t.loopPassage(spanOf(passage))}
                onClick={() => onPractise({ time: from, loop: to })}
              />
            </span>
          </div>
        </th>
      </tr>
      {decisions.map((decision, index) => (
        <tr key={decision.time} aria-current={decision.time === marked}>
          <td>{anchorOf(decision) === anchorOf(decisions[index - 1]) ? "" : (decision.combo ?? t.start)}</td>
          <td>+{decision.count}</td>
          <td>
            <button type="button" class="link" onClick={() => onShow(decision.time)}>
              {clock(decision.time)}
            </button>
            <button
              type="button"
              class="link no-print"
              aria-label={t.practiseFrom(clock(decision.time))}
              title={t.practiseFrom(clock(decision.time))}
              onClick={() => onPractise({ time: decision.time })}
            >
              <Play size={14} />
            </button>
          </td>
          <td>
            <div class="row">
              <Glyphs letters={decision.buttons} />
              <span class={`badge ${decision.is_plain ? "" : toneOf(decision)}`}>{t.moves[decision.action]}</span>
              <span class="small">{timingOf(decision)}</span>
            </div>
          </td>
          <td class="small muted">{remarkOn(decision)}</td>
        </tr>
      ))}
    </tbody>
  );
}
