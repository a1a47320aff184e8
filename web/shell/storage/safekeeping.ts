import { effect, signal, untracked } from "@preact/signals";
import { notify, notifyError } from "../notices.ts";
import { t } from "../strings.ts";
import { saveBackup } from "./backup.ts";
import { failedChange, savedChanges, UNSAVED } from "./shelf.ts";

const REMINDED_KEY = "minmaxer/1/reminded";
const REMIND_AFTER_MS = 7 * 24 * 3600 * 1000;

export const isPersistent = signal(false);
/** Whether the player should be asked to install the app and to save a backup. */
export const reminderDue = signal(false);

export async function askToPersist(): Promise<boolean> {
  isPersistent.value = (await navigator.storage?.persist?.().catch(() => false)) ?? false;
  return isPersistent.value;
}

/** Puts the reminder off for a week. */
export function snoozeReminder(): void {
  reminderDue.value = false;
  try {
    localStorage.setItem(REMINDED_KEY, String(Date.now()));
  } catch {
    // Then the reminder comes back on the next visit.
  }
}

export function backUp(): void {
  saveBackup().then(snoozeReminder, notifyError);
}

function remindedRecently(): boolean {
  try {
    return Date.now() - Number(localStorage.getItem(REMINDED_KEY)) < REMIND_AFTER_MS;
  } catch {
    return false;
  }
}

/** Acts on a visit's first saved change, when there is something to lose, and on every failed one. */
export function guardStorage(): void {
  navigator.storage?.persisted?.().then(
    (persisted) => {
      isPersistent.value = persisted;
    },
    () => {},
  );
  savedChanges.subscribe((count) => {
    if (count !== 1) return;
    askToPersist();
    reminderDue.value = !remindedRecently();
  });
  effect(() => {
    const failed = failedChange.value;
    if (failed)
      untracked(() =>
        notify({ kind: "error", text: failed.text, cause: UNSAVED, actions: [{ label: t.backUp, run: backUp }] }),
      );
  });
}
