import { FolderOpen, Swords } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { pickFiles } from "../shell/files.ts";
import { route } from "../shell/router.ts";
import { saveOnLeaving } from "../shell/storage/leaving.ts";
import { t as shell } from "../shell/strings.ts";
import { Button } from "../shell/ui/buttons.tsx";
import { DropTarget } from "../shell/ui/DropTarget.tsx";
import { ErrorNote } from "../shell/ui/status.tsx";
import { messageOf } from "../shell/wording.ts";
import { Battlefield } from "./Battlefield.tsx";
import { NewGame } from "./NewGame.tsx";
import { Outcome } from "./Outcome.tsx";
import { closeAll, keepPosition, openAddress, openFiles, refusal, screening } from "./opening.ts";
import { Panel } from "./Panel.tsx";
import { SaveButton } from "./SaveButton.tsx";
import { Graphs, Standings } from "./Standings.tsx";
import { t } from "./strings.ts";
import { Transport } from "./Transport.tsx";
import "./messages.ts";
import "./wars.css";

export default function Viewer(): VNode {
  const [choosing, setChoosing] = useState(false);
  const shown = screening.value;
  useEffect(() => {
    const follow = (): void => void (route.peek().page === "wars" && openAddress(route.peek().params));
    follow();
    addEventListener("hashchange", follow);
    const leave = saveOnLeaving(keepPosition);
    return () => {
      leave();
      removeEventListener("hashchange", follow);
      closeAll();
    };
  }, []);

  return (
    <div class="wars">
      <div class="stack actions">
        <div class="row">
          <Button icon={FolderOpen} onClick={() => pickFiles({ multiple: true }).then(openFiles)}>
            {t.open}
          </Button>
          <Button icon={Swords} onClick={() => setChoosing(true)}>
            {t.newGame}
          </Button>
          <SaveButton screening={shown} />
        </div>
        {refusal.value !== undefined && <ErrorNote>{messageOf(refusal.value)}</ErrorNote>}
      </div>
      {shown ? (
        <>
          <div class="screen">
            <Battlefield screening={shown} />
            <Transport screening={shown} />
          </div>
          <div class="stack beside">
            <div class="card stack">
              <Standings screening={shown} />
              <Graphs screening={shown} />
              <Outcome screening={shown} />
            </div>
            <Panel screening={shown} />
          </div>
        </>
      ) : (
        <p class="screen blank">{refusal.value ? t.nothingOpen : shell.loading}</p>
      )}
      {choosing && <NewGame onClose={() => setChoosing(false)} />}
      <DropTarget onFiles={openFiles} />
    </div>
  );
}
