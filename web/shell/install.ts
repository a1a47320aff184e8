import { registerSW } from "virtual:pwa-register";
import { signal } from "@preact/signals";
import { notify } from "./notices.ts";
import { t } from "./strings.ts";

export const isInstalled = signal(matchMedia("(display-mode: standalone)").matches);
export const worksOffline = signal(false);
/** Opens the browser's own install prompt. Safari has none, so there the player is told where to look. */
export const promptToInstall = signal<(() => void) | undefined>(undefined);

/** Caches the site for offline use, and offers each later version when it has arrived. */
export function prepareOffline(): void {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    promptToInstall.value = () => {
      promptToInstall.value = undefined;
      (event as Event & { prompt(): void }).prompt();
    };
  });
  addEventListener("appinstalled", () => {
    isInstalled.value = true;
  });
  let wantsReload = false;
  const offer = (run: () => void): void =>
    notify({ kind: "stays", text: t.updateReady, actions: [{ label: t.reload, run }] });
  const update = registerSW({
    onNeedRefresh: () =>
      offer(() => {
        wantsReload = true;
        update();
      }),
    // Every tab hears that the new version has taken over. Only the one that asked for it may lose its place.
    onNeedReload: () => (wantsReload ? location.reload() : offer(() => location.reload())),
    onRegisteredSW: async () => {
      await navigator.serviceWorker.ready;
      worksOffline.value = true;
    },
  });
}
