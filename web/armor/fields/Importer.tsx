import { ClipboardPaste, Upload } from "lucide-preact";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { bytesOf, type Picked, pickFiles } from "../../shell/files.ts";
import { messageOf, notifyError } from "../../shell/notices.ts";
import { Button } from "../../shell/ui/buttons.tsx";
import { Dialog } from "../../shell/ui/Dialog.tsx";
import { DropTarget } from "../../shell/ui/DropTarget.tsx";
import { ErrorNote } from "../../shell/ui/status.tsx";
import { dismissReport } from "../belongings.ts";
import { engine } from "../engine.ts";
import { t } from "../strings.ts";

interface Props {
  title: string;
  hint: string;
  example?: string;
  takesDrops?: boolean;
  /** Adds what a file holds, or throws what is wrong with it. */
  read(name: string, bytes: Uint8Array): Promise<void>;
}

/** Text that waits to be read, with what was wrong the last time. */
interface Pending {
  name: string;
  text: string;
  error?: string;
}

/** Buttons for pasting and importing. A file that cannot be read opens as text, to be mended there. */
export function Importer({ title, hint, example, takesDrops, read }: Props): VNode {
  const [pending, setPending] = useState<Pending>();
  /** A slip of the finger that closes the dialog loses nothing that was typed. */
  const typed = useRef<Pending | undefined>(undefined);
  const type = (changed: Pending): void => {
    typed.current = changed;
    setPending(changed);
  };
  const tryToRead = async (name: string, bytes: Uint8Array): Promise<void> => {
    try {
      await read(name, bytes);
      if (typed.current?.name === name) typed.current = undefined;
      setPending(undefined);
    } catch (error) {
      const text = await engine.run((api) => api.textOf(bytes)).catch(() => Promise.reject(error));
      setPending({ name, text, error: messageOf(error) });
    }
  };
  const startPasting = (): void => {
    dismissReport();
    setPending(typed.current ?? { name: t.pasted, text: "" });
  };
  const open = async ([picked]: Picked[]): Promise<void> =>
    picked && tryToRead(picked.path, await bytesOf(picked.file));

  return (
    <>
      <Button icon={ClipboardPaste} onClick={startPasting}>
        {t.paste}
      </Button>
      <Button icon={Upload} onClick={() => pickFiles().then(open).catch(notifyError)}>
        {t.import}
      </Button>
      {pending && (
        <Dialog title={title} hasUnsentText={Boolean(typed.current?.text)} onClose={() => setPending(undefined)}>
          <p class="small muted">{hint}</p>
          <textarea
            aria-label={title}
            rows={9}
            spellcheck={false}
            placeholder={example}
            value={pending.text}
            onInput={(event) => type({ ...pending, text: event.currentTarget.value })}
          />
          {pending.error && <ErrorNote>{pending.error}</ErrorNote>}
          <Button
            class="primary"
            onClick={() => tryToRead(pending.name, new TextEncoder().encode(pending.text)).catch(notifyError)}
          >
            {t.add}
          </Button>
        </Dialog>
      )}
      {takesDrops && <DropTarget onFiles={open} />}
    </>
  );
}
