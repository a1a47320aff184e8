import { FileUp, Pencil, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { bytesOf, pickFiles } from "../../shell/files.ts";
import { messageOf, notifyError } from "../../shell/notices.ts";
import { Button, IconButton } from "../../shell/ui/buttons.tsx";
import { Dialog } from "../../shell/ui/Dialog.tsx";
import { ErrorNote } from "../../shell/ui/status.tsx";
import { quickEngine } from "../engine.ts";
import { t } from "../strings.ts";
import type { Request } from "../study.ts";
import { discardRoute, keepRoute, keepSheet, mayReplaceRoute } from "./ownRoute.ts";

interface Props {
  id: string;
  request: Request;
  sheet?: string;
}

/** The ways to give the player's own route, besides tapping the timeline. */
export function MyRoute({ id, request, sheet }: Props): VNode {
  const [isTyping, setIsTyping] = useState(false);
  const open = async (): Promise<void> => {
    const [picked] = await pickFiles();
    if (!picked) return;
    const bytes = await bytesOf(picked.file);
    const route = await quickEngine
      .run((api) => api.readSheet(request, bytes))
      .catch((error) => Promise.reject(new Error(`${picked.path}: ${messageOf(error)}`)));
    if (mayReplaceRoute(id)) await keepRoute(id, request, route);
  };
  return (
    <section class="card stack no-print" aria-label={t.myRoute}>
      <h3>{t.myRoute}</h3>
      <p class="small muted">{t.myRouteHint}</p>
      <div class="row small">
        <Button icon={Pencil} onClick={() => setIsTyping(true)}>
          {t.typeSheet}
        </Button>
        <Button icon={FileUp} onClick={() => open().catch(notifyError)}>
          {t.openSheet}
        </Button>
        {sheet !== undefined && (
          <IconButton icon={Trash2} label={t.discardMine} onClick={() => discardRoute(id, sheet)} />
        )}
      </div>
      {isTyping && <TypedSheet id={id} request={request} sheet={sheet} onClose={() => setIsTyping(false)} />}
    </section>
  );
}

/** What was typed and not yet accepted, by chart. A slip of the finger that closes the dialog loses nothing. */
const unsent = new Map<string, { over?: string; text: string }>();

function TypedSheet({ id, request, sheet, onClose }: Props & { onClose(): void }): VNode {
  const left = unsent.get(id);
  const [text, setText] = useState(left && left.over === sheet ? left.text : (sheet ?? ""));
  const [error, setError] = useState<unknown>();
  const type = (typed: string): void => {
    unsent.set(id, { over: sheet, text: typed });
    setText(typed);
    setError(undefined);
  };
  const accept = async (): Promise<void> => {
    await quickEngine.run((api) => api.readSheet(request, new TextEncoder().encode(text)));
    unsent.delete(id);
    keepSheet(id, text);
    onClose();
  };
  return (
    <Dialog title={t.myRoute} hasUnsentText={text !== (sheet ?? "")} onClose={onClose}>
      <p class="small">{t.typeHint}</p>
      <pre class="small muted">{t.typeExample}</pre>
      <textarea
        rows={9}
        aria-label={t.decisions}
        spellcheck={false}
        autocapitalize="off"
        value={text}
        onInput={(event) => type(event.currentTarget.value)}
      />
      {error !== undefined && <ErrorNote>{messageOf(error)}</ErrorNote>}
      <Button class="primary" onClick={() => accept().catch(setError)}>
        {t.scoreMine}
      </Button>
    </Dialog>
  );
}
