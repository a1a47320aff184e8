import type { Picked } from "../shell/files.ts";
import { offer, report } from "../shell/worker.ts";
import init, { Heap, type Language, type Options, PointsGame, published, textOf, type Worn } from "./pkg/engine.js";
import type { Catalogue, Change, Charm, Checked, Found, Needs, OwnPiece, Query } from "./types.ts";

let loaded: PointsGame | undefined;

function game(): PointsGame {
  if (!loaded) throw new Error("no game is loaded");
  return loaded;
}

function inHeap<T>(use: (heap: Heap) => T, files: [string, Uint8Array][], areZips: boolean): T {
  const heap = new Heap();
  try {
    for (const [path, bytes] of files) areZips ? heap.addZip(path, bytes) : heap.add(path, bytes);
    return use(heap);
  } finally {
    heap.free();
  }
}

/** Checks a folder's files, or a zip of them, and packs the tables. */
async function pack(picked: Picked[]): Promise<{ zip: Uint8Array; identity: string }> {
  const isZip = picked.length === 1 && !picked[0]?.path.includes("/");
  const files: [string, Uint8Array][] = [];
  for (const { path, file } of picked) {
    const needed = isZip ? file.size : Heap.bytesNeeded(path);
    if (needed > 0 || isZip) files.push([path, new Uint8Array(await file.slice(0, needed).arrayBuffer())]);
  }
  return inHeap((heap) => ({ zip: heap.pack(), identity: heap.identity() }), files, isZip);
}

const api = {
  published,
  pack,
  textOf,
  identify: (zip: Uint8Array) => inHeap((heap) => heap.identity(), [["zip", zip]], true),
  load: (tables: Uint8Array | string) => {
    const next =
      typeof tables === "string" ? PointsGame.sample() : inHeap((heap) => heap.open(), [["zip", tables]], true);
    loaded?.free();
    loaded = next;
  },
  catalogue: (): Catalogue => game().catalogue(),
  search: (query: Query, options: Options): Found => game().search(query, options, report),
  fitting: (query: Query, options: Options) => game().fitting(query, options, report),
  needs: (query: Query, options: Options): Needs => game().needs(query, options, report),
  check: (query: Query, worn: Worn, options: Options): Checked => game().check(query, worn, options, report),
  apply: (query: Query, change: Change) => game().apply(query, change) as Query,
  findSkills: (text: string, language: Language) => game().findSkills(text, language),
  readSkill: (text: string, language: Language) => game().readSkill(text, language),
  findTrees: (text: string, language: Language) => game().findTrees(text, language),
  readTree: (text: string, language: Language) => game().readTree(text, language),
  findGear: (text: string, language: Language) => game().findGear(text, language),
  appraise: (charms: Charm[], language: Language) => game().appraise(charms, language),
  readCharms: (name: string, bytes: Uint8Array) => game().readCharms(name, bytes),
  sampleCharms: () => game().readCharms("charms.txt", game().sampleCharms()),
  writeCharms: (charms: Charm[], json: boolean, language: Language) => game().writeCharms(charms, json, language),
  readPieces: (name: string, bytes: Uint8Array): OwnPiece[] => game().readPieces(name, bytes),
  readOwned: (name: string, bytes: Uint8Array) => game().readOwned(name, bytes),
};

export type Api = typeof api;

offer(init, api);
