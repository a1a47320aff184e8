import { Download, Printer } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { saveFile } from "../shell/files.ts";
import { notifyError } from "../shell/notices.ts";
import { Button } from "../shell/ui/buttons.tsx";
import { engine } from "./engine.ts";
import { Glyphs, symbols } from "./glyphs.tsx";
import { titleOf } from "./library.ts";
import type { Decision, Route } from "./pkg/engine.js";
import type { Chart } from "./shelves.ts";
import { t } from "./strings.ts";
import { clock, remarkOn, timingOf, toneOf } from "./words.ts";

/** Longer than the sheet of any real song. */
const FIRST_ROWS = 400;

interface Props {
  chart: Chart;
  route: Route;
  marked?: number;
  onShow(time: number): void;
}

const anchorOf = (decision: Decision): string => (decision.opens_passage ? String(decision.combo ?? t.start) : "");

/** With a byte-order mark, without which spreadsheets garble the buttons. */
function toCsv(decisions: Decision[]): string {
  const { combo, note, time, action, holds } = t.columns;
  const rows = decisions.map((each) => [
    anchorOf(each),
    each.count,
    clock(each.time),
    symbols(each.buttons),
    t.moves[each.action],
    timingOf(each),
    `"${remarkOn(each)}"`,
  ]);
  return `\ufeff${[[combo, note, time, t.press, action, t.timing, holds], ...rows].join("\r\n")}\r\n`;
}

export function Sheet({ chart, route, marked, onShow }: Props): VNode {
  const { decisions } = route;
  const [whole, setWhole] = useState(false);
  const [printing, setPrinting] = useState(false);
  useEffect(() => {
    if (printing) print();
    setPrinting(false);
  }, [printing]);
  const shown = whole || printing ? decisions : decisions.slice(0, FIRST_ROWS);
  const name = titleOf(chart);
  const saveDrawing = async (): Promise<void> =>
    saveFile(`${name}.svg`, await engine.run((api) => api.drawing(chart.csv, route.file)), "image/svg+xml");

  return (
    <section class="card stack sheet">
      <div class="row">
        <h3 class="grow">{t.sheet}</h3>
        <div class="row small no-print">
          <Button icon={Printer} onClick={() => setPrinting(true)}>
            {t.print}
          </Button>
          <Button icon={Download} onClick={() => saveFile(`${name} sheet.csv`, toCsv(decisions), "text/csv")}>
            {t.sheetFile}
          </Button>
          <Button icon={Download} onClick={() => saveDrawing().catch(notifyError)}>
            {t.drawingFile}
          </Button>
          <Button icon={Download} onClick={() => saveFile(`${name}.json`, route.file, "application/json")}>
            {t.routeFile}
          </Button>
        </div>
      </div>
      {decisions.length > 0 && (
        <table aria-label={t.sheet}>
          <thead>
            <tr>
              {Object.values(t.columns).map((column) => (
                <th key={column}>{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((decision) => (
              <tr
                key={decision.time}
                class={decision.opens_passage ? "passage" : undefined}
                aria-current={decision.time === marked}
              >
                <td>{anchorOf(decision)}</td>
                <td>+{decision.count}</td>
                <td>
                  <button type="button" onClick={() => onShow(decision.time)}>
                    {clock(decision.time)}
                  </button>
                </td>
                <td>
                  <div class="row">
                    <Glyphs letters={decision.buttons} />
                    <span class={`badge ${toneOf(decision)}`}>{t.moves[decision.action]}</span>
                    <span class="small">{timingOf(decision)}</span>
                  </div>
                </td>
                <td class="small muted">{remarkOn(decision)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {shown.length < decisions.length && <Button onClick={() => setWhole(true)}>{t.showAll(decisions.length)}</Button>}
      <p class="small muted">{decisions.length > 0 ? t.sheetKey : t.emptySheet}</p>
    </section>
  );
}
