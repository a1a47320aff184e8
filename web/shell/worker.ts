import { expose } from "comlink";

const REPORT_EVERY_MS = 80;
let lastReport = 0;

/** The worker's half of an `Engine`: offers `api` to the page, which waits for `init` before its first call. */
export function offer(init: () => Promise<unknown>, api: object): void {
  const started = init();
  // The wait for the first report starts with each call, so that a quick call sends nothing but its answer.
  addEventListener("message", () => {
    lastReport = performance.now();
  });
  expose({ ...api, started: async () => void (await started) });
}

/** Starts a part of an engine that is fetched on demand. The page words the failure. */
export async function startPart(init: () => Promise<unknown>): Promise<void> {
  await init().catch(() => Promise.reject(new DOMException("", "NetworkError")));
}

/** Tells the running job's `onProgress`. Reports that come faster than the eye can follow are dropped. */
export function report(progress: unknown): void {
  const now = performance.now();
  if (now - lastReport < REPORT_EVERY_MS) return;
  lastReport = now;
  postMessage({ progress });
}
