import { Download, FolderOpen, Swords } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { pickFiles, saveFile } from "../shell/files.ts";
import { notifyError } from "../shell/notices.ts";
import { route } from "../shell/router.ts";
import { t as shell } from "../shell/strings.ts";
import { Button } from "../shell/ui/buttons.tsx";
import { DropTarget } from "../shell/ui/DropTarget.tsx";
import { ErrorNote } from "../shell/ui/status.tsx";
import { Battlefield } from "./Battlefield.tsx";
import { NewGame } from "./NewGame.tsx";
import { closeAll, openAddress, openFiles, refusal, screening } from "./opening.ts";
import { Outcome, Panel } from "./Panel.tsx";
import { Graphs, Standings } from "./Standings.tsx";
import { engine, type Screening } from "./screening.ts";
import { t } from "./strings.ts";
import { Transport } from "./Transport.tsx";
import "./wars.css";

async function saveReplay({ stage }: Screening): Promise<void> {
  const name = [...stage.names, stage.seed].join("-").replace(/[^\w-]+/g, "_");
  saveFile(`${name}.mmwars`, await engine.run((api) => api.save()));
}

export default function Viewer(): VNode {
  const [choosing, setChoosing] = useState(false);
  const shown = screening.value;
  useEffect(() => {
    const follow = (): void => void (route.peek().page === "wars" && openAddress(route.peek().params));
    follow();
    addEventListener("hashchange", follow);
    return () => {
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
          <Button icon={Download} disabled={!shown} onClick={() => shown && saveReplay(shown).catch(notifyError)}>
            {t.save}
          </Button>
        </div>
        {refusal.value && <ErrorNote>{refusal.value}</ErrorNote>}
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
