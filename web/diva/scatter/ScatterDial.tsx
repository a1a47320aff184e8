import type { VNode } from "preact";
import { useId, useMemo, useState } from "preact/hooks";
import type { Job } from "../../shell/engine.ts";
import { Button } from "../../shell/ui/buttons.tsx";
import { Dialog } from "../../shell/ui/Dialog.tsx";
import { NumberField } from "../../shell/ui/fields.tsx";
import { useJob } from "../../shell/useJob.ts";
import { quickEngine } from "../engine.ts";
import { t } from "../strings.ts";
import { changeSearch } from "../view.ts";
import type { Api } from "../worker.ts";
import { Measured } from "./Measured.tsx";
import { TapTest } from "./TapTest.tsx";

/** The slider covers the scatters of those who can clear a song, and grows if a measurement says more. */
const SLIDER_MILLISECONDS = 50;

interface Props {
  csv: string;
  /** None until the player has set it. */
  scatter?: number;
  /** What the engine takes until then. */
  assumed?: number;
}

/** Sets the player's scatter: by a slider, from a result screen, or by tapping. */
export function ScatterDial({ csv, scatter, assumed }: Props): VNode {
  const id = useId();
  const [dragged, setDragged] = useState<number>();
  const [dialog, setDialog] = useState<"result" | "taps">();
  const shown = dragged ?? scatter ?? assumed;
  const close = (): void => setDialog(undefined);
  const use = (measured: number): void => {
    changeSearch({ scatter: measured });
    setDragged(undefined);
    close();
  };
  return (
    <div class="stack scatter">
      <div class="field">
        <div class="row">
          <label for={id} class="grow">
            {t.scatter}
          </label>
          <b>{shown === undefined ? "" : `${shown} ms`}</b>
        </div>
        <input
          id={id}
          type="range"
          max={Math.max(SLIDER_MILLISECONDS, Math.ceil(scatter ?? 0))}
          value={shown ?? 0}
          onInput={(event) => setDragged(event.currentTarget.valueAsNumber)}
          onChange={(event) => use(event.currentTarget.valueAsNumber)}
        />
        <p class="small muted">{scatter === undefined ? t.scatterAssumed : t.scatterHint}</p>
      </div>
      <div class="row small">
        <Button class="grow" onClick={() => setDialog("result")}>
          {t.fromResult}
        </Button>
        <Button class="grow" onClick={() => setDialog("taps")}>
          {t.tapTest}
        </Button>
      </div>
      {dialog && (
        <Dialog title={dialog === "result" ? t.fromResult : t.tapTest} onClose={close}>
          {dialog === "result" ? <ResultScreen csv={csv} onUse={use} /> : <TapTest onUse={use} />}
        </Dialog>
      )}
    </div>
  );
}

function ResultScreen({ csv, onUse }: { csv: string; onUse(scatter: number): void }): VNode {
  const [cool, setCool] = useState<number>();
  const [fine, setFine] = useState<number>();
  const measure = useMemo((): Job<Api, number> | undefined => {
    if (cool === undefined || fine === undefined) return undefined;
    return (api) => api.scatterFromResult(csv, cool, fine);
  }, [csv, cool, fine]);
  return (
    <>
      <p>{t.resultHint}</p>
      <div class="fields">
        <NumberField label="COOL" min={0} max={1_000_000} value={cool} onChange={setCool} />
        <NumberField label="FINE" min={0} max={1_000_000} value={fine} onChange={setFine} />
      </div>
      <Measured job={useJob(quickEngine, measure)} onUse={onUse} />
    </>
  );
}
