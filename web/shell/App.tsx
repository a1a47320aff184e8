import included from "virtual:tools";
import { computed } from "@preact/signals";
import { Settings as Cog } from "lucide-preact";
import type { FunctionComponent, VNode } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { Reminder } from "./Keeping.tsx";
import { messageOf } from "./notices.ts";
import { link, route } from "./router.ts";
import { Settings } from "./Settings.tsx";
import { ICONS, Start } from "./Start.tsx";
import { t } from "./strings.ts";
import { TOOLS, type Tool } from "./tools.ts";
import { IconButton } from "./ui/buttons.tsx";
import { ErrorNote, Notices } from "./ui/status.tsx";

const openTool = computed(() => TOOLS.find((each) => each === route.value.page));

export function App(): VNode {
  const tool = openTool.value;
  const [settingsOpen, setSettingsOpen] = useState(false);
  const title = tool ? `${t[tool].name} · minmaxer` : "minmaxer";
  useEffect(() => {
    document.title = title;
    scrollTo(0, 0);
  }, [title]);

  return (
    <div class="app" data-tool={tool}>
      <button type="button" class="skip" onClick={() => document.querySelector("main")?.focus()}>
        {t.skip}
      </button>
      <header class="top">
        <a class="brand" href={link("")} aria-label="minmaxer">
          <img src="./icon.svg" alt="" width={28} height={28} />
          <span>minmaxer</span>
        </a>
        <nav aria-label={t.tools}>
          {TOOLS.map((each) => {
            const Icon = ICONS[each];
            return (
              <a key={each} href={link(each)} aria-label={t[each].name} aria-current={each === tool && "page"}>
                <Icon size={18} />
                <span class="long">{t[each].name}</span>
                <span class="short">{t[each].short}</span>
              </a>
            );
          })}
        </nav>
        <IconButton icon={Cog} label={t.settings} onClick={() => setSettingsOpen(true)} />
      </header>
      <main tabIndex={-1}>{tool ? <ToolPage key={tool} tool={tool} /> : <Start />}</main>
      <Reminder />
      {settingsOpen && <Settings onClose={() => setSettingsOpen(false)} />}
      <Notices />
    </div>
  );
}

/** Loads a tool's code when it is first opened. The tool's name is the page's `h1`, so tools start at `h2`. */
function ToolPage({ tool }: { tool: Tool }): VNode {
  const [loaded, setLoaded] = useState<{ default?: FunctionComponent; error?: unknown }>({});
  const [fault] = useErrorBoundary(reportError);
  const load = included[tool];
  useEffect(() => void load?.().then(setLoaded, (error) => setLoaded({ error })), [load]);

  const error = fault ?? loaded.error;
  if (error) {
    return (
      <div class="stack blank">
        <ErrorNote>{`${t.broke}\n${messageOf(error)}`}</ErrorNote>
        <button type="button" onClick={() => location.reload()}>
          {t.reload}
        </button>
      </div>
    );
  }
  const Page = loaded.default;
  return (
    <>
      <h1 class="unseen">{t[tool].name}</h1>
      {Page ? <Page /> : <p class="blank">{load ? t.loading : t.notIncluded}</p>}
    </>
  );
}
