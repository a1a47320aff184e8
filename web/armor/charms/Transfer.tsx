import { ClipboardPaste, Download, Upload } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { bytesOf, type Picked, pickFiles, saveFile } from "../../shell/files.ts";
import { messageOf, notifyError } from "../../shell/notices.ts";
import { Button } from "../../shell/ui/buttons.tsx";
import { Dialog } from "../../shell/ui/Dialog.tsx";
import { DropTarget } from "../../shell/ui/DropTarget.tsx";
import { ErrorNote } from "../../shell/ui/status.tsx";
import { engine, inGame } from "../engine.ts";
import type { Game } from "../game.ts";
import { t } from "../strings.ts";
import { charmsOf, importCharms } from "./list.ts";

/** Text that waits to be read, with what was wrong the last time. */
interface Pending {
  name: string;
  text: string;
  error?: string;
}

/** Pasting, importing and exporting. A file that cannot be read opens as text, to be mended there. */
export function Transfer({ game, dropsAllowed }: { game: Game; dropsAllowed: boolean }): VNode {
  const [pending, setPending] = useState<Pending>();
  const read = async (name: string, bytes: Uint8Array): Promise<void> => {
    try {
      importCharms(game, await engine.run(inGame(game.tables, (api) => api.readCharms(name, bytes))));
      setPending(undefined);
    } catch (error) {
      const text = await engine.run((api) => api.charmText(bytes)).catch(() => Promise.reject(error));
      setPending({ name, text, error: messageOf(error) });
    }
  };
  const open = async ([picked]: Picked[]): Promise<void> => picked && read(picked.path, await bytesOf(picked.file));
  const save = async (json: boolean): Promise<void> => {
    const text = await engine.run(inGame(game.tables, (api) => api.writeCharms(charmsOf(game), json, game.language)));
    saveFile(json ? `${game.tables.game}-charms.json` : "mycharms.txt", text, "text/plain");
  };
  const empty = charmsOf(game).length === 0;

  return (
    <div class="transfer">
      <Button icon={ClipboardPaste} onClick={() => setPending({ name: t.pasted, text: "" })}>
        {t.paste}
      </Button>
      <Button icon={Upload} onClick={() => pickFiles().then(open).catch(notifyError)}>
        {t.import}
      </Button>
      <Button icon={Download} disabled={empty} onClick={() => save(false).catch(notifyError)}>
        {t.exportText}
      </Button>
      <Button icon={Download} disabled={empty} onClick={() => save(true).catch(notifyError)}>
        {t.exportJson}
      </Button>
      {pending && (
        <Dialog title={t.pasteTitle} onClose={() => setPending(undefined)}>
          <p class="small muted">{t.pasteHint}</p>
          <textarea
            aria-label={t.pasteTitle}
            rows={9}
            spellcheck={false}
            placeholder={`1,${game.charmTrees[0]},4\n3,${game.charmTrees[1]},5,${game.charmTrees[2]},-2`}
            value={pending.text}
            onInput={(event) => setPending({ ...pending, text: event.currentTarget.value })}
          />
          {pending.error && <ErrorNote>{pending.error}</ErrorNote>}
          <Button
            class="primary"
            onClick={() => read(pending.name, new TextEncoder().encode(pending.text)).catch(notifyError)}
          >
            {t.add}
          </Button>
        </Dialog>
      )}
      {dropsAllowed && <DropTarget onFiles={open} />}
    </div>
  );
}
