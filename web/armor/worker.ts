import type { Picked } from "../shell/files.ts";
import { offer, report } from "../shell/worker.ts";
import init, {
  type Appraisal,
  Heap,
  type Language,
  LevelsBinding,
  type Options,
  PointsBinding,
  published,
  textOf,
  type WeaponInfo,
  type Worn,
} from "./pkg/engine.js";
import type { Catalogue, Change, Charm, Checked, Found, Need, OwnPiece, Query, Read } from "./types.ts";
import { SAMPLE } from "./words.ts";

type Binding = PointsBinding | LevelsBinding;

let loaded: Binding | undefined;

function game(): Binding {
  if (!loaded) throw new Error("no game is loaded");
  return loaded;
}

const levels = (): LevelsBinding => game() as LevelsBinding;

function open(tables: Uint8Array | string): Binding {
  if (typeof tables === "string") return (tables === SAMPLE ? PointsBinding : LevelsBinding).sample();
  return inHeap((heap) => (heap.hasLevels() ? heap.levels() : heap.points()), [["zip", tables]], true);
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
    const next = open(tables);
    loaded?.free();
    loaded = next;
  },
  catalogue: (): Catalogue => game().catalogue(),
  search: (query: Query, options: Options): Found => game().search(query, options, report),
  fitting: (query: Query, options: Options): [string, number][] => game().fitting(query, options, report),
  needs: (query: Query, options: Options): Need[] => game().needs(query, options, report).charms,
  check: (query: Query, worn: Worn, options: Options): Checked => game().check(query, worn, options),
  apply: (query: Query, change: Change): Query => game().apply(query, change),
  findSkills: (text: string, language: Language): string[] => game().findSkills(text, language),
  readSkill: (text: string, language: Language) => game().readSkill(text, language),
  findTrees: (text: string, language: Language): string[] => game().findTrees(text, language),
  readTree: (text: string, language: Language) => game().readTree(text, language),
  findGear: (text: string, language: Language): string[] => game().findGear(text, language),
  findWeapons: (text: string, language: Language, most: number): WeaponInfo[] =>
    levels().findWeapons(text, language, most),
  appraise: (charms: Charm[], language: Language): Appraisal[] => game().appraise(charms, language),
  readCharms: (name: string, bytes: Uint8Array): Read<Charm> => game().readCharms(name, bytes),
  sampleCharms: (): Read<Charm> => game().readCharms("charms.txt", PointsBinding.sampleCharms()),
  writeCharms: (charms: Charm[], json: boolean, language: Language) => game().writeCharms(charms, json, language),
  readPieces: (name: string, bytes: Uint8Array): Read<OwnPiece> => game().readPieces(name, bytes),
  readDecorations: (name: string, bytes: Uint8Array): Read<[string, number]> => levels().readDecorations(name, bytes),
  readOwned: (name: string, bytes: Uint8Array): string[] => game().readOwned(name, bytes),
};

export type Api = typeof api;

offer(init, api);
