import { Download, Smartphone, X } from "lucide-preact";
import type { VNode } from "preact";
import { isInstalled, promptToInstall, worksOffline } from "./install.ts";
import { notify } from "./notices.ts";
import { backUp, reminderDue, snoozeReminder } from "./storage/safekeeping.ts";
import { t } from "./strings.ts";
import { Button, IconButton } from "./ui/buttons.tsx";

/** Whether the app is installed and works offline, and how to install it. */
export function Install(): VNode {
  const prompt = promptToInstall.value;
  return (
    <div class="row">
      {prompt && (
        <Button icon={Smartphone} onClick={prompt}>
          {t.install}
        </Button>
      )}
      <p>
        {worksOffline.value && t.offlineReady} {isInstalled.value ? t.installed : !prompt && t.installHint}
      </p>
    </div>
  );
}

/** Asks for a backup and for installing. It lies below the page, so it neither covers nor moves what is being used. */
export function Reminder(): VNode | null {
  if (!reminderDue.value) return null;
  return (
    <aside class="reminder row small" aria-label={t.yourData}>
      <p class="grow">{t.backupDue}</p>
      <IconButton icon={X} label={t.close} onClick={snoozeReminder} />
      <div class="row">
        <Button icon={Download} onClick={backUp}>
          {t.backUp}
        </Button>
        {!isInstalled.value && (
          <Button icon={Smartphone} onClick={promptToInstall.value ?? (() => notify({ text: t.installHint }))}>
            {t.install}
          </Button>
        )}
      </div>
    </aside>
  );
}
