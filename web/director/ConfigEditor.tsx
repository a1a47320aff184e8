import { Download, FolderOpen, RotateCcw } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { bytesOf, type Picked, pickFiles, saveFile } from "../shell/files.ts";
import { notify, notifyError } from "../shell/notices.ts";
import { t as shell } from "../shell/strings.ts";
import { Button } from "../shell/ui/buttons.tsx";
import { DropTarget } from "../shell/ui/DropTarget.tsx";
import { ErrorNote } from "../shell/ui/status.tsx";
import { type InputError, messageOf } from "../shell/wording.ts";
import { CONFIG_FILE, check, presetOf } from "./config.ts";
import type { Editor } from "./editor.ts";
import { engine } from "./engines.ts";
import type { CheckedConfig, GameKind } from "./pkg/engine.js";
import { CURRENT, configShelf } from "./shelves.ts";
import { t } from "./strings.ts";

const MOST_MEGABYTES = 16;

interface Verdict {
  config?: CheckedConfig;
  fault?: InputError;
}

const judge = (text: string): Promise<Verdict> =>
  check(text).then(
    (config) => ({ config }),
    (fault) => ({ fault }),
  );

type Item = { toml: string; draft?: string };

/** The stored config, or the heist's preset if there is none. */
async function stored(): Promise<Item> {
  return (await configShelf.load()).get(CURRENT) ?? { toml: await presetOf("heist") };
}

async function replaceWith(toml: string): Promise<void> {
  const [before, ...presets] = await Promise.all([stored(), presetOf("heist"), presetOf("survival")]);
  await configShelf.put(CURRENT, { toml });
  // A preset is easily had again, and an offer to bring it back would displace the one for the player's own config.
  if (before.draft === undefined && presets.includes(before.toml)) return;
  notify({ text: t.configReplaced, actions: [{ label: shell.undo, run: () => configShelf.put(CURRENT, before) }] });
}

async function open([picked]: Picked[]): Promise<void> {
  if (!picked) return;
  const bytes = await bytesOf(picked.file, MOST_MEGABYTES);
  await replaceWith((await engine.run((api) => api.readConfig(picked.file.name, bytes))).toml);
}

function Status({ verdict: { config, fault }, editor }: { verdict: Verdict; editor?: Editor }): VNode {
  const line = fault && typeof fault.place === "object" && "line" in fault.place ? fault.place.line : undefined;
  return (
    <div class="stack small">
      {fault && (
        <ErrorNote>
          <p>{messageOf(fault)}</p>
          <p>{t.configRefused}</p>
          {line !== undefined && <Button onClick={() => editor?.goToLine(line)}>{t.goToLine(line)}</Button>}
        </ErrorNote>
      )}
      {config && <p class="muted">{t.configInUse(t.games[config.game])}</p>}
      {config && config.unplayed.length > 0 && (
        <p class="muted">
          {t.unplayed} <code>{config.unplayed.join(", ")}</code>
        </p>
      )}
    </div>
  );
}

export function ConfigEditor(): VNode {
  const host = useRef<HTMLDivElement>(null);
  const labelId = useId();
  const [editor, setEditor] = useState<Editor>();
  const [verdict, setVerdict] = useState<Verdict>({});
  /** What is in the editor, the config in use before the player began to type, the item last seen, and whether the text is in it. */
  const typing = useRef({ text: "", fallback: "", known: "", isKept: true }).current;

  const keep = (item: Item): void => {
    typing.known = JSON.stringify(item);
    typing.isKept = true;
    configShelf.put(CURRENT, item);
  };

  const takeUp = (item: Item): string => {
    const text = item.draft ?? item.toml;
    Object.assign(typing, { text, fallback: item.toml, known: JSON.stringify(item), isKept: true });
    void judge(text).then((verdict) => {
      if (typing.text !== text) return;
      setVerdict(verdict);
      if (item.draft !== undefined && !verdict.fault) keep({ toml: text });
    });
    return text;
  };

  useEffect(() => {
    // A fault takes back the whole edit, so that no value that was only typed on the way, such as the 6 of 60, stays.
    const edit = async (text: string): Promise<void> => {
      typing.text = text;
      typing.isKept = false;
      const verdict = await judge(text);
      if (typing.text !== text) return;
      setVerdict(verdict);
      keep(verdict.fault ? { toml: typing.fallback, draft: text } : { toml: text });
    };
    // The page may leave before the engine has answered. The text is then checked when the editor next opens.
    const keepUnchecked = (): void => {
      if (!typing.isKept) keep({ toml: typing.fallback, draft: typing.text });
    };
    addEventListener("pagehide", keepUnchecked);
    // The editor appears with its text in it, so that nothing can be typed that the text would then overwrite.
    const created = Promise.all([import("./editor.ts"), stored()]).then(
      ([{ createEditor }, item]) => host.current && createEditor(host.current, labelId, takeUp(item), edit),
    );
    created.then((editor) => setEditor(editor ?? undefined), notifyError);
    return () => {
      removeEventListener("pagehide", keepUnchecked);
      void created.then((editor) => editor?.destroy());
    };
  }, [typing, labelId]);

  // A file, a preset, Undo or another tab may replace the config.
  const item = configShelf.items?.get(CURRENT);
  useEffect(() => {
    const latest = configShelf.items?.get(CURRENT);
    if (editor && latest && JSON.stringify(latest) !== typing.known) editor.show(takeUp(latest));
  }, [editor, item, typing]);

  const settle = (): void => {
    typing.fallback = configShelf.items?.get(CURRENT)?.toml ?? typing.fallback;
  };
  const reset = (game: GameKind): Promise<void> => presetOf(game).then(replaceWith).catch(notifyError);
  return (
    <div class="card stack config">
      <div class="row">
        <Button icon={FolderOpen} onClick={() => pickFiles().then(open).catch(notifyError)}>
          {t.openConfig}
        </Button>
        <Button icon={Download} onClick={() => saveFile(CONFIG_FILE, typing.text, "application/toml")}>
          {t.saveConfig}
        </Button>
        {(["heist", "survival"] as const).map((game) => (
          <Button key={game} icon={RotateCcw} onClick={() => reset(game)}>
            {t.presetFor(t.games[game])}
          </Button>
        ))}
      </div>
      <span id={labelId} hidden>
        {t.tabs.config}
      </span>
      <div class="editor" ref={host} translate={false} onFocusIn={settle} />
      <Status verdict={verdict} editor={editor} />
      <DropTarget onFiles={open} />
    </div>
  );
}
