import type { VNode } from "preact";
import { Button } from "../shell/ui/buttons.tsx";
import { Checkbox, NumberField, Segmented, Select } from "../shell/ui/fields.tsx";
import type { Difficulty } from "./pkg/engine.js";
import { ScatterDial } from "./scatter/ScatterDial.tsx";
import type { Dials } from "./shelves.ts";
import { t } from "./strings.ts";
import type { Request } from "./study.ts";
import { changeSearch, DEFAULT_DIALS, turnDials } from "./view.ts";

interface Props {
  request: Request;
  /** The difficulty that the chart was made for, if that is known. */
  own: Difficulty | null;
  /** The scatter that the answer on show was worked out for. */
  usedScatter?: number;
  onDifficulty(difficulty: Difficulty): void;
}

/** The dials that are not where they started, in words. */
function turnedDials({ dials, hands, difficulty }: Request, own: Difficulty | null): string[] {
  const isExact = hands === "perfect";
  const numbers = [
    [t.maxMistakes, dials.max_mistakes],
    [t.minLife, dials.min_life],
    [t.releaseFrames, dials.release_frames],
    [t.margin, isExact ? dials.margin : undefined],
  ];
  const words = [
    ...numbers.map(([name, value]) => value !== undefined && `${name}: ${value}`),
    isExact && dials.objective !== DEFAULT_DIALS.objective && `${t.objective}: ${t.objectives[dials.objective]}`,
    own !== null && own !== difficulty && `${t.difficulty}: ${t.difficulties[difficulty]}`,
    dials.rules !== DEFAULT_DIALS.rules && `${t.rules}: ${t.ruleSets[dials.rules]}`,
    dials.old_cabinet && t.oldCabinet,
  ];
  return words.filter((word) => word !== false);
}

/** The settings that a route was worked out for, in a line for its printed sheet. */
export function summarise(request: Request, own: Difficulty | null, usedScatter: number): string {
  const { hands, dials, difficulty } = request;
  const timing = hands === "human" ? `${t.scatter}: ${usedScatter} ms` : `${t.timing}: ${t.timings[dials.timing]}`;
  return [t.difficulties[difficulty], t.styles[dials.style], timing, ...turnedDials(request, own)].join(" · ");
}

export function DialPanel({ request, own, usedScatter, onDifficulty }: Props): VNode {
  const { dials, hands, difficulty } = request;
  const isExact = hands === "perfect";
  const bind = <Key extends keyof Dials>(key: Key) => ({
    value: dials[key],
    onChange: (value: Dials[Key]) => turnDials({ [key]: value }),
  });
  const reset = (): void => {
    turnDials(DEFAULT_DIALS);
    if (own) onDifficulty(own);
  };
  return (
    <section class="card stack dials no-print" aria-label={t.dials}>
      <Segmented label={t.planFor} choices={t.hands} value={hands} onChange={(hands) => changeSearch({ hands })} />
      {isExact ? (
        <Segmented label={t.timing} choices={t.timings} {...bind("timing")} />
      ) : (
        <ScatterDial csv={request.csv} scatter={request.scatter} assumed={usedScatter} />
      )}
      <div>
        <Segmented label={t.style} choices={t.styles} {...bind("style")} />
        <p class="small muted hint">{t.styleHints[dials.style]}</p>
      </div>
      <details>
        <summary>
          {t.dials} <span class="small muted">{turnedDials(request, own).join(" · ")}</span>
        </summary>
        <div class="fields">
          <NumberField label={t.maxMistakes} min={0} max={50_000} placeholder={t.noLimit} {...bind("max_mistakes")} />
          <NumberField label={t.minLife} min={0} max={127} placeholder="0" {...bind("min_life")} />
          <NumberField
            label={t.releaseFrames}
            min={0}
            max={60}
            placeholder={isExact ? "1" : "2"}
            {...bind("release_frames")}
          />
          {isExact && <NumberField label={t.margin} min={0} max={600} placeholder="0" {...bind("margin")} />}
          {isExact && <Select label={t.objective} choices={t.objectives} {...bind("objective")} />}
          <Select label={t.difficulty} choices={t.difficulties} value={difficulty} onChange={onDifficulty} />
          <Select label={t.rules} choices={t.ruleSets} {...bind("rules")} />
          <Button onClick={reset}>{t.reset}</Button>
          <div class="wide">
            <Checkbox label={t.oldCabinet} {...bind("old_cabinet")} />
          </div>
        </div>
      </details>
    </section>
  );
}
