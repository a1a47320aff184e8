import type { VNode } from "preact";
import { openTab } from "../shell/router.ts";
import { Checkbox, Segmented } from "../shell/ui/fields.tsx";
import { Tabs } from "../shell/ui/Tabs.tsx";
import { Legend } from "./Legend.tsx";
import { drawnLayer, GAME_LAYERS, hiddenLayers, isThoughtLayer, showLayer, THOUGHT_LAYERS } from "./layers.ts";
import { Work } from "./Outcome.tsx";
import type { Screening } from "./screening.ts";
import { t } from "./strings.ts";
import { Thoughts } from "./Thoughts.tsx";

interface Props {
  screening: Screening;
}

function Layers({ screening }: Props): VNode {
  const drawn = screening.progress.value.layers.filter((name) => !isThoughtLayer(name));
  const toggle = (layer: string, label: string): VNode => (
    <Checkbox
      key={layer}
      label={label}
      value={!hiddenLayers.value.has(layer)}
      onChange={(on) => showLayer(layer, on)}
    />
  );
  return (
    <>
      <div class="layers">{[...GAME_LAYERS, ...THOUGHT_LAYERS].map((layer) => toggle(layer, t.layers[layer]))}</div>
      {drawn.length > 0 && (
        <fieldset class="field">
          <legend>{t.drawnByBots}</legend>
          <div class="layers" translate={false}>
            {drawn.map((name) => toggle(drawnLayer(name), name))}
          </div>
        </fieldset>
      )}
      <Legend />
    </>
  );
}

function Viewpoint({ screening }: Props): VNode {
  const sides = { first: t.player(1), second: t.player(2) };
  const names = ["first", "second"] as const;
  const eye = screening.eye.value;
  const areBothBots = screening.progress.value.accounts.every(({ kind }) => kind !== "none");
  return (
    <div class="viewpoint">
      <Segmented<"all" | "first" | "second">
        label={t.viewpoint}
        choices={{ all: t.everything, ...sides }}
        value={names[eye ?? -1] ?? "all"}
        onChange={(choice) => screening.seeThrough(choice === "all" ? undefined : names.indexOf(choice))}
      />
      {areBothBots && eye === undefined && (
        <Segmented
          label={t.thoughtsOf}
          choices={sides}
          value={names[screening.mind.value] ?? "first"}
          onChange={(choice) => screening.explain(names.indexOf(choice))}
        />
      )}
    </div>
  );
}

export function Panel({ screening }: Props): VNode {
  const [tab, setTab] = openTab(["candidates", "squads", "enemies", "layers"], "candidates");
  return (
    <div class="card stack panel">
      <Viewpoint screening={screening} />
      <Tabs label={t.details} tabs={t.tabs} value={tab} onChange={setTab}>
        {tab === "layers" ? <Layers screening={screening} /> : <Thoughts screening={screening} topic={tab} />}
      </Tabs>
      {screening.progress.value.result && <Work screening={screening} />}
    </div>
  );
}
