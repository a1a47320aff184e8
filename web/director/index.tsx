import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { replaceRoute, route } from "../shell/router.ts";
import { t as shell } from "../shell/strings.ts";
import { Tabs } from "../shell/ui/Tabs.tsx";
import { Compare } from "./Compare.tsx";
import { ConfigEditor } from "./ConfigEditor.tsx";
import { evaluator } from "./engines.ts";
import { Heist } from "./Heist.tsx";
import { t } from "./strings.ts";
import "./director.css";

const TABS = ["play", "watch", "config", "compare"] as const;

export default function Workbench(): VNode {
  const tab = TABS.find((each) => each === route.value.params.get("tab")) ?? "play";
  useEffect(() => () => evaluator.stop(), []);
  return (
    <div class="director stack">
      <Tabs label={shell.director.name} tabs={t.tabs} value={tab} onChange={(tab) => replaceRoute("director", { tab })}>
        {(tab === "play" || tab === "watch") && <Heist key={tab} seat={tab} />}
        {tab === "config" && <ConfigEditor />}
        {/* An evaluation goes on, and keeps its plots, while another tab is open. */}
        <div class="stack" style={{ display: tab === "compare" ? undefined : "none" }}>
          <Compare />
        </div>
      </Tabs>
    </div>
  );
}
