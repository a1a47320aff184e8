import { signal } from "@preact/signals";
import { bytesOf, type Picked } from "../shell/files.ts";
import { messageOf } from "../shell/notices.ts";
import { replaceRoute } from "../shell/router.ts";
import type { Progress, Stage } from "./pkg/engine.js";
import { engine, Screening } from "./screening.ts";
import { t } from "./strings.ts";
import type { Fixture, NamedBytes } from "./worker.ts";

/** Just above the engine's largest limit, so that the engine words the refusal. */
const MOST_MEBIBYTES = 65;
const SAMPLE: Fixture = { first: "bot", second: "rush", rules: "final", seed: "1" };

export const screening = signal<Screening | undefined>(undefined);
/** Why the last thing asked for was not opened. The game before it stays. */
export const refusal = signal<string | undefined>(undefined);
export const fixture = signal(SAMPLE);

/** Counts requests, so that a slow download cannot displace what was asked for after it. */
let requests = 0;

async function attempt(open: (isWanted: () => boolean) => Promise<unknown>): Promise<void> {
  const request = ++requests;
  refusal.value = undefined;
  await open(() => request === requests).catch((error) => {
    if (request === requests) refusal.value = messageOf(error);
  });
}

function show(opened: [Stage, Progress], tick = 0): Screening {
  screening.peek()?.close();
  const next = new Screening(opened);
  screening.value = next;
  if (tick > 0) next.seek(tick);
  else if (!matchMedia("(prefers-reduced-motion: reduce)").matches) next.play();
  return next;
}

async function startLive(wanted: Fixture, tick?: number): Promise<void> {
  show(await engine.run((api) => api.start(wanted)), tick);
  fixture.value = wanted;
}

export function startGame(wanted: Fixture): Promise<void> {
  return attempt(async () => {
    await startLive(wanted);
    replaceRoute("wars", { ...wanted });
  });
}

const read = async (file: File): Promise<NamedBytes> => ({
  name: file.name,
  bytes: await bytesOf(file, MOST_MEBIBYTES),
});

/** Opens a replay with its drawings, or adds drawings to the game on show. */
export async function openFiles(picked: Picked[]): Promise<void> {
  const files = picked.map(({ file }) => file);
  const isDrawings = (file: File): boolean => file.name.toLowerCase().endsWith(".drawings");
  const replay = files.find(({ name }) => name.endsWith(".mmwars")) ?? files.find((file) => !isDrawings(file));
  const all = files.filter(isDrawings);
  const drawings = all.find(({ name }) => name === `${replay?.name}.drawings`) ?? (all.length === 1 && all[0]);
  if (!replay && !drawings) return;
  await attempt(async () => {
    if (replay) {
      const bytes = await read(replay);
      show(await engine.run((api) => api.open(bytes)));
      replaceRoute("wars", {});
    }
    if (drawings) await screening.peek()?.annotate(await read(drawings));
  });
}

async function download(path: string): Promise<File> {
  const url = new URL(path, location.href);
  if (url.origin !== location.origin) throw new Error(`${path}: ${t.elsewhere}`);
  const response = await fetch(url, { mode: "same-origin", cache: "no-store" }).catch(() => undefined);
  // Some hosts answer every unknown path with a page.
  if (!response?.ok || response.headers.get("content-type")?.includes("html")) throw new Error(`${path}: ${t.missing}`);
  return new File([await response.blob()], path);
}

/** Opens what an address names: a replay on this site, a live game, or else the sample game. */
export function openAddress(params: URLSearchParams): Promise<void> {
  const [path, tick] = [params.get("replay"), Number(params.get("tick"))];
  const field = (name: keyof Fixture): string => params.get(name) ?? SAMPLE[name];
  return attempt(async (isWanted) => {
    if (!path) {
      const wanted = { first: field("first"), second: field("second"), rules: field("rules"), seed: field("seed") };
      return startLive(wanted, tick);
    }
    const [replay, drawings] = await Promise.all([
      download(path).then(read),
      download(`${path}.drawings`).catch(() => {}),
    ]);
    if (!isWanted()) return;
    const opened = show(await engine.run((api) => api.open(replay)), tick);
    if (drawings) await opened.annotate(await read(drawings));
  });
}

/** Ends the work and frees the engine's memory. */
export function closeAll(): void {
  requests++;
  screening.peek()?.close();
  screening.value = undefined;
  engine.stop();
}
