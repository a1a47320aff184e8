import type { Picked } from "../../shell/files.ts";
import type { PublishedFile } from "../pkg/engine.js";
import { t } from "../strings.ts";

const ATTEMPTS = 3;
const PAUSE_MS = 400;
const PATIENCE_MS = 90_000;
const AT_ONCE = 4;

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

async function sha256(blob: Blob): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The file, or else what went wrong. */
async function attempt(file: PublishedFile, signal: AbortSignal): Promise<Blob | string> {
  const request = new AbortController();
  const giveUp = (): void => request.abort();
  const timer = setTimeout(giveUp, PATIENCE_MS);
  signal.addEventListener("abort", giveUp);
  try {
    const response = await fetch(file.url, { signal: request.signal, credentials: "omit", cache: "no-store" });
    if (!response.ok) return response.status === 404 ? t.noSuchFile : `${t.notFetched} (${response.status})`;
    const body = await bodyOf(response, file.bytes);
    return (await sha256(body)) === file.sha256 ? body : t.badChecksum;
  } catch {
    return t.notFetched;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", giveUp);
  }
}

async function fetchChecked(file: PublishedFile, signal: AbortSignal): Promise<Picked> {
  for (let tries = 1; ; tries++) {
    signal.throwIfAborted();
    const outcome = await attempt(file, signal);
    if (outcome instanceof Blob) return { path: file.path, file: new File([outcome], file.path) };
    if (tries === ATTEMPTS || outcome === t.noSuchFile) throw new Error(`${file.url}: ${outcome}`);
    await new Promise((resume) => setTimeout(resume, PAUSE_MS * tries));
  }
}

/** Fetches every file and checks it against its checksum: all of them, or an error. */
export async function download(
  files: PublishedFile[],
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Picked[]> {
  const waiting = [...files];
  const fetched: Picked[] = [];
  const work = async (): Promise<void> => {
    for (let file = waiting.shift(); file; file = waiting.shift()) {
      onProgress(fetched.push(await fetchChecked(file, signal)) / files.length);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return fetched;
}
