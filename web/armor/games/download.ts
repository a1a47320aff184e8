import type { Picked } from "../../shell/files.ts";
import type { SourceFile } from "../pkg/engine.js";
import { t } from "../strings.ts";

const ATTEMPTS = 3;
/** A server that says it is busy is asked this many times more. */
const BUSY_ATTEMPTS = 5;
const PAUSE_MS = 400;
/** The first wait for a busy server that does not say how long. It doubles each time. */
const BUSY_PAUSE_MS = 2000;
const LONGEST_WAIT_MS = 120_000;
const PATIENCE_MS = 90_000;
const AT_ONCE = 4;
const BUSY = [429, 503];
/** Holds the files of downloads that have not ended, each under its checksum. */
const CACHE = "minmaxer-downloads";

interface Failure {
  cause: string;
  status?: number;
  /** How long the server asked to be left alone. */
  waitMs?: number;
}

export interface Progress {
  fraction: number;
  /** The seconds of a wait that a busy server asked for. */
  waiting?: number;
}

/** Reads no more of a body than one chunk past what is due, however much the server would send. */
async function bodyOf(response: Response, due: number): Promise<Blob> {
  const reader = response.body?.getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0; reader && size <= due; ) {
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
    size += value.length;
  }
  reader?.cancel();
  return new Blob(chunks);
}

async function checked(response: Response, file: SourceFile): Promise<Blob | Failure> {
  const body = await bodyOf(response, file.bytes);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await body.arrayBuffer()));
  const sha256 = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return sha256 === file.sha256 ? body : { cause: t.badChecksum };
}

/** The header has seconds or a date. */
function retryAfterMs({ headers }: Response): number | undefined {
  const text = headers.get("Retry-After")?.trim() ?? "";
  const wait = /^\d+$/.test(text) ? 1000 * Number(text) : Date.parse(text) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}

async function attempt(file: SourceFile, signal: AbortSignal): Promise<Blob | Failure> {
  const request = new AbortController();
  const giveUp = (): void => request.abort();
  const timer = setTimeout(giveUp, PATIENCE_MS);
  signal.addEventListener("abort", giveUp);
  try {
    const response = await fetch(file.url, { signal: request.signal, credentials: "omit", cache: "no-store" });
    if (response.ok) return await checked(response, file);
    const { status } = response;
    return {
      cause: status === 404 ? t.noSuchFile : `${t.notFetched} (${status})`,
      status,
      waitMs: retryAfterMs(response),
    };
  } catch {
    return { cause: t.notFetched };
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", giveUp);
  }
}

const pause = (milliseconds: number): Promise<void> => new Promise((resume) => setTimeout(resume, milliseconds));

/** Where the browser denies a cache, a download works all the same. */
const openCache = (): Promise<Cache | undefined> => caches.open(CACHE).catch(() => undefined);

/** Frees the space that a finished download took. */
export async function forgetFetched(files: SourceFile[]): Promise<void> {
  const cache = await openCache();
  await Promise.all(files.map(({ sha256 }) => cache?.delete(sha256)));
}

/** Fetches every file and checks it against its checksum. After a failure, the next try goes on from there. */
export async function download(
  files: SourceFile[],
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<Picked[]> {
  const cache = await openCache();
  const waiting = [...files];
  const fetched: Picked[] = [];
  const report = (waiting?: number): void => onProgress({ fraction: fetched.length / files.length, waiting });
  /** A busy server's wait holds for every file. */
  let notBefore = 0;

  // Retry libraries count for one request. Here a pause is shared by all files, and refusals are counted apart from failures.
  const fetchFile = async (file: SourceFile): Promise<Blob | undefined> => {
    let failures = 0;
    let refusals = 0;
    for (;;) {
      while (Date.now() < notBefore && !signal.aborted) {
        report(Math.ceil((notBefore - Date.now()) / 1000));
        await pause(Math.min(notBefore - Date.now(), 1000));
      }
      signal.throwIfAborted();
      const outcome = await attempt(file, signal);
      if (outcome instanceof Blob) return outcome;
      const { cause, status = 0, waitMs = BUSY_PAUSE_MS * 2 ** refusals } = outcome;
      if (status === 404 && file.optional) return undefined;
      if (BUSY.includes(status)) {
        if (++refusals > BUSY_ATTEMPTS || waitMs > LONGEST_WAIT_MS) {
          throw new Error(`${file.url}: ${t.serverBusy(Math.ceil(waitMs / 60_000))}`);
        }
        notBefore = Math.max(notBefore, Date.now() + waitMs);
      } else {
        if (++failures === ATTEMPTS || status === 404) throw new Error(`${file.url}: ${cause}`);
        await pause(PAUSE_MS * failures);
      }
    }
  };
  const keptOrFetched = async (file: SourceFile): Promise<Blob | undefined> => {
    const response = await cache?.match(file.sha256);
    const kept = response && (await checked(response, file));
    if (kept instanceof Blob) return kept;
    const blob = await fetchFile(file);
    if (blob) await cache?.put(file.sha256, new Response(blob)).catch(() => {});
    return blob;
  };
  const work = async (): Promise<void> => {
    for (let file = waiting.shift(); file; file = waiting.shift()) {
      const blob = await keptOrFetched(file);
      if (blob) fetched.push({ path: file.path, file: new File([blob], file.path) });
      report();
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work)).finally(() => waiting.splice(0));
  return fetched;
}
