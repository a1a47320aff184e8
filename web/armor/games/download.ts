import pRetry, { AbortError, type RetryContext } from "p-retry";
import type { Picked } from "../../shell/files.ts";
import { messageOf } from "../../shell/wording.ts";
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
const MISSING = [404, 410];
/** Any other refusal that names a pause means the same. */
const BUSY = [429, 503];
/** Holds the files of downloads that have not ended, each under its checksum. */
const CACHE = "minmaxer-downloads";

class Missing extends Error {}

class Busy extends Error {
  readonly askedMs?: number;

  constructor(askedMs?: number) {
    super();
    this.askedMs = askedMs;
  }
}

/**
 * How long the server asked to be left alone, if it did. The header has seconds or a date. A date in the past names no
 * pause, since this device's clock may be ahead.
 */
function askedPause({ headers }: Response): number | undefined {
  const text = headers.get("Retry-After")?.trim() ?? "";
  const wait = /^\d+$/.test(text) ? 1000 * Number(text) : Date.parse(text) - Date.now();
  return wait >= 0 ? wait : undefined;
}

function refusalOf(response: Response): Error {
  if (MISSING.includes(response.status)) return new Missing(t.noSuchFile);
  const askedMs = askedPause(response);
  if (BUSY.includes(response.status) || askedMs !== undefined) return new Busy(askedMs);
  return new Error(`${t.notFetched} (${response.status})`);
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

async function isIntact(body: Blob, file: SourceFile): Promise<boolean> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await body.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === file.sha256;
}

function noConnection(): never {
  throw new Error(t.noConnection);
}

/** Gives nothing for an optional file that the server lacks. */
async function attempt(file: SourceFile, signal: AbortSignal): Promise<Blob | undefined> {
  const request = new AbortController();
  const giveUp = (): void => request.abort();
  const timer = setTimeout(giveUp, PATIENCE_MS);
  signal.addEventListener("abort", giveUp);
  try {
    const options: RequestInit = { signal: request.signal, credentials: "omit", cache: "no-store" };
    const response = await fetch(file.url, options).catch(noConnection);
    if (MISSING.includes(response.status) && file.optional) return undefined;
    if (!response.ok) throw refusalOf(response);
    const body = await bodyOf(response, file.bytes).catch(noConnection);
    if (!(await isIntact(body, file))) throw new Error(t.badChecksum);
    return body;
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

  const attemptInTurn = async (file: SourceFile): Promise<Blob | undefined> => {
    while (Date.now() < notBefore && !signal.aborted) {
      report(Math.ceil((notBefore - Date.now()) / 1000));
      await pause(Math.min(notBefore - Date.now(), 1000));
    }
    signal.throwIfAborted();
    return attempt(file, signal);
  };
  /** Ends the retries for a busy server by throwing. An `AbortError` ends those for failures too. */
  const heedBusy = ({ error, retriesConsumed, retriesLeft }: RetryContext): void => {
    if (error instanceof Missing) throw new AbortError(error);
    if (!(error instanceof Busy)) throw error;
    const waitMs = error.askedMs ?? BUSY_PAUSE_MS * 2 ** retriesConsumed;
    if (retriesLeft === 0 || waitMs > LONGEST_WAIT_MS)
      throw new AbortError(t.serverBusy(Math.ceil(waitMs / 60_000) || 1));
    notBefore = Math.max(notBefore, Date.now() + waitMs);
  };
  const askPatiently = (file: SourceFile): Promise<Blob | undefined> =>
    pRetry(() => attemptInTurn(file), { retries: BUSY_ATTEMPTS, minTimeout: 0, onFailedAttempt: heedBusy, signal });
  const fetchFile = (file: SourceFile): Promise<Blob | undefined> =>
    pRetry(() => askPatiently(file), { retries: ATTEMPTS - 1, minTimeout: PAUSE_MS, signal }).catch((error) => {
      throw new Error(`${file.url}: ${messageOf(error)}`);
    });
  const keptOrFetched = async (file: SourceFile): Promise<Blob | undefined> => {
    const kept = await (await cache?.match(file.sha256))?.blob();
    if (kept && (await isIntact(kept, file))) return kept;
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
