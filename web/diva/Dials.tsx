import type { VNode } from "preact";
import { Button } from "../shell/ui/buttons.tsx";
import { Checkbox, NumberField, Segmented, Select } from "../shell/ui/fields.tsx";
import type { Settings } from "./pkg/engine.js";
import type { Dials } from "./shelves.ts";
import { t } from "./strings.ts";

export const DEFAULT_DIALS: Dials = {
  style: "greedy",
  timing: "cool",
  objective: "score",
  rules: "arcade",
  old_cabinet: false,
  max_mistakes: undefined,
  min_life: undefined,
  release_frames: undefined,
  margin: undefined,
};

interface Props {
  settings: Settings;
  onDials(change: Partial<Dials>): void;
  onDifficulty(difficulty: Settings["difficulty"]): void;
}

/** The dials that are not where they started, in words. */
function turnedDials(dials: Dials): string[] {
  const numbers = [
    [t.maxMistakes, dials.max_mistakes],
    [t.minLife, dials.min_life],
    [t.releaseFrames, dials.release_frames],
    [t.margin, dials.margin],
  ];
  const words = [
    ...numbers.map(([name, value]) => value !== undefined && `${name}: ${value}`),
    dials.objective !== DEFAULT_DIALS.objective && `${t.objective}: ${t.objectives[dials.objective]}`,
    dials.rules !== DEFAULT_DIALS.rules && `${t.rules}: ${t.ruleSets[dials.rules]}`,
    dials.old_cabinet && t.oldCabinet,
  ];
  return words.filter((word) => word !== false);
}

/** The settings in a line, for a printed sheet. */
export function summarise(settings: Settings): string {
  const { difficulty, style, timing } = settings;
  return [
    t.difficulties[difficulty],
    t.styles[style],
    `${t.timing}: ${t.timings[timing]}`,
    ...turnedDials(settings),
  ].join(" · ");
}

export function DialPanel({ settings, onDials, onDifficulty }: Props): VNode {
  const bind = <Key extends keyof Dials>(key: Key) => ({
    value: settings[key] as Dials[Key],
    onChange: (value: Dials[Key]) => onDials({ [key]: value }),
  });
  return (
    <section class="card stack dials no-print" aria-label={t.dials}>
      <div>
        <Segmented label={t.style} choices={t.styles} {...bind("style")} />
        <p class="small muted hint">{t.styleHints[settings.style]}</p>
      </div>
      <Segmented label={t.timing} choices={t.timings} {...bind("timing")} />
      <details>
        <summary>
          {t.dials} <span class="small muted">{turnedDials(settings).join(" · ")}</span>
        </summary>
        <div class="fields">
          <NumberField label={t.maxMistakes} min={0} max={50_000} placeholder={t.noLimit} {...bind("max_mistakes")} />
          <NumberField label={t.minLife} min={0} max={127} placeholder="0" {...bind("min_life")} />
          <NumberField label={t.releaseFrames} min={0} max={60} placeholder="1" {...bind("release_frames")} />
          <NumberField label={t.margin} min={0} max={600} placeholder="0" {...bind("margin")} />
          <Select label={t.objective} choices={t.objectives} {...bind("objective")} />
          <Select label={t.difficulty} choices={t.difficulties} value={settings.difficulty} onChange={onDifficulty} />
          <Select label={t.rules} choices={t.ruleSets} {...bind("rules")} />
          <Button onClick={() => onDials(DEFAULT_DIALS)}>{t.reset}</Button>
          <div class="wide">
            <Checkbox label={t.oldCabinet} {...bind("old_cabinet")} />
          </div>
        </div>
      </details>
    </section>
  );
}
