import { signal } from "@preact/signals";
import { Download, FolderOpen, RotateCcw } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { bytesOf, type Picked, pickFiles, saveFile } from "../shell/files.ts";
import { messageOf, notify, notifyError } from "../shell/notices.ts";
import { t as shell } from "../shell/strings.ts";
import { Button } from "../shell/ui/buttons.tsx";
import { DropTarget } from "../shell/ui/DropTarget.tsx";
import { ErrorNote } from "../shell/ui/status.tsx";
import { currentConfig } from "./campaigns.ts";
import { engine } from "./engines.ts";
import { CURRENT, configShelf } from "./shelves.ts";
import { t } from "./strings.ts";

const FILE = "heist.toml";

/** What is in the editor. It becomes the config only once the engine accepts it. */
const draft = signal<string | undefined>(undefined);
const fault = signal<string | undefined>(undefined);

async function edit(toml: string): Promise<void> {
  draft.value = toml;
  const refusal = await engine
    .run((api) => api.readConfig(FILE, new TextEncoder().encode(toml)))
    .then(() => {}, messageOf);
  if (draft.peek() !== toml) return;
  fault.value = refusal ?? undefined;
  if (!refusal) await configShelf.put(CURRENT, { toml });
}

function replaceWith(toml: string): void {
  const before = draft.peek();
  edit(toml);
  if (before) notify({ text: t.configReplaced, actions: [{ label: shell.undo, run: () => edit(before) }] });
}

async function open([picked]: Picked[]): Promise<void> {
  if (!picked) return;
  const bytes = await bytesOf(picked.file, 16);
  replaceWith(await engine.run((api) => api.readConfig(picked.file.name, bytes)));
}

export function ConfigEditor(): VNode {
  useEffect(() => {
    currentConfig().then((toml) => {
      if (!fault.peek()) draft.value = toml;
    }, notifyError);
  }, []);
  const reset = (): Promise<void> => engine.run((api) => api.defaultConfig()).then(replaceWith, notifyError);
  return (
    <div class="card stack config">
      <div class="row">
        <Button icon={FolderOpen} onClick={() => pickFiles().then(open).catch(notifyError)}>
          {t.openConfig}
        </Button>
        <Button icon={Download} onClick={() => saveFile(FILE, draft.peek() ?? "", "application/toml")}>
          {t.saveConfig}
        </Button>
        <Button icon={RotateCcw} onClick={reset}>
          {t.resetConfig}
        </Button>
      </div>
      {fault.value && <ErrorNote>{fault.value}</ErrorNote>}
      <p class="small muted">{fault.value ? t.configRefused : t.configInUse}</p>
      <textarea
        aria-label={t.tabs.config}
        aria-invalid={fault.value !== undefined}
        lang="en"
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        disabled={draft.value === undefined}
        value={draft.value ?? ""}
        onInput={(event) => edit(event.currentTarget.value)}
      />
      <DropTarget onFiles={open} />
    </div>
  );
}
