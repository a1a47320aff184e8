import { Download, Lock, Upload } from "lucide-preact";
import type { VNode } from "preact";
import { pickFiles } from "./files.ts";
import { Install } from "./Keeping.tsx";
import { notify, notifyError } from "./notices.ts";
import { language, themeChoice } from "./preferences.ts";
import { restoreBackup } from "./storage/backup.ts";
import { askToPersist, backUp, isPersistent } from "./storage/safekeeping.ts";
import { t } from "./strings.ts";
import { Button } from "./ui/buttons.tsx";
import { Dialog } from "./ui/Dialog.tsx";
import { Segmented } from "./ui/fields.tsx";

async function restore(): Promise<void> {
  const [picked] = await pickFiles();
  const count = picked && (await restoreBackup(picked.file));
  if (count !== undefined) notify({ text: t.restored(count) });
}

export function Settings({ onClose }: { onClose(): void }): VNode {
  return (
    <Dialog title={t.settings} onClose={onClose}>
      <Segmented
        label={t.language}
        choices={{ en: "English", ja: "日本語" }}
        value={language.value}
        onChange={(value) => {
          language.value = value;
        }}
      />
      <Segmented
        label={t.theme}
        choices={t.themes}
        value={themeChoice.value}
        onChange={(value) => {
          themeChoice.value = value;
        }}
      />
      <h3>{t.yourData}</h3>
      <p class="muted">{isPersistent.value ? t.persistent : t.evictable}</p>
      <div class="row">
        <Button icon={Download} onClick={backUp}>
          {t.backUp}
        </Button>
        <Button icon={Upload} onClick={() => restore().catch(notifyError)}>
          {t.restore}
        </Button>
        {!isPersistent.value && (
          <Button icon={Lock} onClick={async () => (await askToPersist()) || notify({ text: t.keepRefused })}>
            {t.keep}
          </Button>
        )}
      </div>
      <h3>{t.app}</h3>
      <div class="muted">
        <Install />
      </div>
    </Dialog>
  );
}
