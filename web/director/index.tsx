import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { openTab } from "../shell/router.ts";
import { t as shell } from "../shell/strings.ts";
import { Tabs } from "../shell/ui/Tabs.tsx";
import { Compare } from "./Compare.tsx";
import { ConfigEditor } from "./ConfigEditor.tsx";
import { evaluator } from "./engines.ts";
import { Heist } from "./Heist.tsx";
import { Survival } from "./Survival.tsx";
import { t } from "./strings.ts";
import "./messages.ts";
import "./director.css";

const TABS = ["play", "watch", "survival", "config", "compare"] as const;

export default function Workbench(): VNode {
  const [tab, showTab] = openTab(TABS, "play");
  useEffect(() => () => evaluator.stop(), []);
  return (
    <div class="director stack">
      <Tabs label={shell.director.name} tabs={t.tabs} value={tab} onChange={showTab}>
        {(tab === "play" || tab === "watch") && <Heist key={tab} seat={tab} />}
        {tab === "survival" && <Survival />}
        {tab === "config" && <ConfigEditor />}
        {/* An evaluation goes on, and keeps its plots, while another tab is open. */}
        <div class="stack" style={{ display: tab === "compare" ? undefined : "none" }}>
          <Compare />
        </div>
      </Tabs>
    </div>
  );
}
