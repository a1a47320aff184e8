import { signal } from "@preact/signals";
import { bytesOf, type Picked } from "../shell/files.ts";
import { notify } from "../shell/notices.ts";
import { replaceRoute, route } from "../shell/router.ts";
import { resetCamera } from "./camera.ts";
import type { Progress, Stage } from "./pkg/engine.js";
import { restorePosition, savePosition } from "./position.ts";
import { engine, Screening } from "./screening.ts";
import { opened, type Recording } from "./shelves.ts";
import { t } from "./strings.ts";
import type { Fixture, NamedBytes } from "./worker.ts";

/** Just above the engine's largest limit, so that the engine words the refusal. */
const MOST_MEBIBYTES = 65;
const RECORDINGS_KEPT = 5;
const SAMPLE: Fixture = { first: "bot", second: "rush", rules: "final", seed: "1" };

export const screening = signal<Screening | undefined>(undefined);
/** What was thrown when the last thing asked for was not opened. The game before it stays. */
export const refusal = signal<unknown>(undefined);
export const fixture = signal(SAMPLE);

/** Counts requests, so that a slow download cannot displace what was asked for after it. */
let requests = 0;
/** The files of the game on show, unless it is a live one. */
let recording: Recording | undefined;
/** The last address that was followed, without its tab. */
let followed: string | undefined;
/** The address of the game on show. It differs from `followed` if that one was refused or is still being opened. */
let onShow: string | undefined;

/** A refusal stays on the page, so it is worded when it is shown, in the language of that moment. */
const refusalOf = (text: () => string): Error => Object.defineProperty(new Error(), "message", { get: text });

async function attempt(open: (isWanted: () => boolean) => Promise<unknown>): Promise<void> {
  const request = ++requests;
  refusal.value = undefined;
  await open(() => request === requests).catch((error) => {
    if (request === requests) refusal.value = error;
  });
}

function gameIn(params: URLSearchParams): string {
  const game = new URLSearchParams(params);
  game.delete("tab");
  return game.toString();
}

function showInAddress(params: Record<string, string>): void {
  replaceRoute("wars", params);
  followed = gameIn(route.peek().params);
  onShow = followed;
}

/** A game that the engine has lost leaves the screen. Reloading opens it again where it was. */
function lose(error: unknown): void {
  keepPosition();
  recording = undefined;
  screening.value = undefined;
  refusal.value = error;
}

function show(game: [Stage, Progress], tick?: number): Screening {
  screening.peek()?.close();
  onShow = undefined;
  resetCamera();
  const next = new Screening(game, lose);
  screening.value = next;
  if (tick !== undefined) next.seek(tick);
  else if (!matchMedia("(prefers-reduced-motion: reduce)").matches) next.play();
  return next;
}

async function showLive(wanted: Fixture, tick?: number): Promise<Screening> {
  const game = await engine.run((api) => api.start(wanted));
  recording = undefined;
  fixture.value = wanted;
  return show(game, tick);
}

async function showReplay(replay: NamedBytes, tick?: number): Promise<Screening> {
  const game = await engine.run((api) => api.open(replay));
  recording = { replay };
  return show(game, tick);
}

async function showDrawings(drawings: NamedBytes): Promise<void> {
  const shown = screening.peek();
  if (!shown) throw refusalOf(() => `${drawings.name}: ${t.needsReplay}`);
  await shown.annotate(drawings);
  if (recording) recording = { ...recording, drawings };
}

/** Keeps the recording on show, and names it in the address. */
async function keep(id = String(Date.now())): Promise<void> {
  if (!recording) return;
  const kept = recording;
  const others = [...(await opened.load()).keys()].filter((other) => other !== id).sort();
  const dropped = others.slice(0, 1 - RECORDINGS_KEPT).map((old): [string, undefined] => [old, undefined]);
  await opened.change([...dropped, [id, kept]]);
  if (recording === kept) showInAddress({ opened: id });
}

export function startGame(wanted: Fixture): Promise<void> {
  return attempt(async () => {
    await showLive(wanted);
    showInAddress({ ...wanted });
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
  const drawings = all.find(({ name }) => name === `${replay?.name}.drawings`) ?? all[0];
  if (!replay && !drawings) return;
  await attempt(async () => {
    if (replay) {
      await showReplay(await read(replay));
      if (files.length - all.length > 1) notify({ text: t.onlyOne(replay.name) });
      await keep();
    }
    if (drawings) {
      await showDrawings(await read(drawings));
      await keep(route.peek().params.get("opened") ?? undefined);
    }
  });
}

async function download(path: string): Promise<File> {
  const url = new URL(path, location.href);
  if (url.origin !== location.origin) throw refusalOf(() => `${path}: ${t.elsewhere}`);
  const response = await fetch(url, { mode: "same-origin", cache: "no-store" }).catch(() => undefined);
  // Some hosts answer every unknown path with a page.
  if (!response?.ok || response.headers.get("content-type")?.includes("html")) {
    throw refusalOf(() => `${path}: ${t.missing}`);
  }
  return new File([await response.blob()], path);
}

async function downloadRecording(path: string): Promise<Recording> {
  const [replay, drawings] = await Promise.all([download(path), download(`${path}.drawings`).catch(() => undefined)]);
  return { replay: await read(replay), drawings: drawings && (await read(drawings)) };
}

async function recall(id: string): Promise<Recording> {
  const kept = (await opened.load()).get(id);
  if (!kept) throw refusalOf(() => t.notKept);
  return kept;
}

/** Opens what an address names: a replay on this site, one that was opened before, a live game, or else the sample. */
export async function openAddress(params: URLSearchParams): Promise<void> {
  if (gameIn(params) === followed) return;
  followed = gameIn(params);
  const path = params.get("replay");
  const id = params.get("opened");
  const tick = params.has("tick") ? Number(params.get("tick")) || 0 : undefined;
  const field = (name: keyof Fixture): string => params.get(name) ?? SAMPLE[name];
  await attempt(async (isWanted) => {
    const named = path ? await downloadRecording(path) : id ? await recall(id) : undefined;
    if (!isWanted()) return;
    const wanted = { first: field("first"), second: field("second"), rules: field("rules"), seed: field("seed") };
    const shown = await (named ? showReplay(named.replay, tick) : showLive(wanted, tick));
    onShow = gameIn(params);
    restorePosition(onShow, shown, tick);
    if (named?.drawings) await showDrawings(named.drawings);
  });
}

export function keepPosition(): void {
  const shown = screening.peek();
  if (shown && onShow !== undefined) savePosition(onShow, shown);
}

/** Ends the work and frees the engine's memory. */
export function closeAll(): void {
  requests++;
  followed = undefined;
  recording = undefined;
  screening.peek()?.close();
  screening.value = undefined;
  engine.stop();
}
