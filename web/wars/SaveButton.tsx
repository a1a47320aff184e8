import { Download } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { saveFile } from "../shell/files.ts";
import { notify, notifyError } from "../shell/notices.ts";
import { Button } from "../shell/ui/buttons.tsx";
import { engine, type Screening } from "./screening.ts";
import { t } from "./strings.ts";

/** Returns false if the game is still being played, and so has no replay yet. */
async function saveReplay({ stage }: Screening): Promise<boolean> {
  const name = [...stage.names, stage.seed].join("-").replace(/[^\w-]+/g, "_");
  const bytes = await engine.run((api) => api.save());
  if (bytes) saveFile(`${name}.mmwars`, bytes);
  return bytes !== undefined;
}

/** Saves only whole games. One that is still being worked out is saved when that is done. */
export function SaveButton({ screening }: { screening: Screening | undefined }): VNode {
  const [awaited, setAwaited] = useState<Screening | undefined>(undefined);
  const isWaiting = awaited !== undefined && awaited === screening;
  const isWorking = screening?.working.value;
  useEffect(() => {
    if (!isWaiting || isWorking) return;
    setAwaited(undefined);
    saveReplay(awaited).catch(notifyError);
  }, [awaited, isWaiting, isWorking]);
  useEffect(() => {
    if (!awaited || isWaiting) return;
    setAwaited(undefined);
    notify({ kind: "stays", text: t.notSaved });
  }, [awaited, isWaiting]);
  const save = async (): Promise<void> => {
    if (!screening || (await saveReplay(screening))) return;
    screening.resumeWork();
    setAwaited(screening);
  };
  return (
    <Button icon={Download} disabled={!screening || isWaiting} onClick={() => save().catch(notifyError)}>
      {isWaiting ? t.savingWhenDone : t.save}
    </Button>
  );
}
