import type { Picked } from "../shell/files.ts";
import { offer, report, startPart } from "../shell/worker.ts";
import init, {
  type Appraisal,
  Heap,
  type Language,
  type Options,
  ownName,
  published,
  type WeaponInfo,
  type Worn,
} from "./pkg/engine.js";
import initLevels, { LevelsBinding } from "./pkg/levels.js";
import initPoints, { PointsBinding } from "./pkg/points.js";
import type { Catalogue, Change, Charm, Checked, Need, OwnPiece, Query, Read } from "./types.ts";
import { SAMPLE } from "./words.ts";

type Binding = PointsBinding | LevelsBinding;

let loaded: Binding | undefined;

function game(): Binding {
  if (!loaded) throw new Error("no game is loaded");
  return loaded;
}

const levels = (): LevelsBinding => game() as LevelsBinding;

/** The engine of a family of games, which is fetched when it is first needed. */
async function family(hasLevels: boolean): Promise<typeof PointsBinding | typeof LevelsBinding> {
  await startPart(hasLevels ? initLevels : initPoints);
  return hasLevels ? LevelsBinding : PointsBinding;
}

const gameIn = async (heap: Heap): Promise<Binding> => (await family(heap.hasLevels())).load(heap.files());

async function open(tables: Uint8Array | string): Promise<Binding> {
  if (typeof tables === "string") return (await family(tables !== SAMPLE)).sample();
  return inHeap(gameIn, [["zip", tables]], true);
}

async function inHeap<T>(use: (heap: Heap) => Promise<T>, files: [string, Uint8Array][], areZips: boolean): Promise<T> {
  const heap = new Heap();
  try {
    for (const [path, bytes] of files) areZips ? heap.addZip(path, bytes) : heap.add(path, bytes);
    return await use(heap);
  } finally {
    heap.free();
  }
}

/** The game's name. Throws if the files are no game. */
async function identityOf(heap: Heap): Promise<string> {
  const tried = await gameIn(heap);
  const skills = tried.skillText();
  tried.free();
  return heap.recognise() ?? ownName(skills);
}

/** Checks a folder's files, or a zip of them, and packs the tables. */
async function pack(picked: Picked[]): Promise<{ zip: Uint8Array; identity: string }> {
  const isZip = picked.length === 1 && !picked[0]?.path.includes("/");
  const files: [string, Uint8Array][] = [];
  for (const { path, file } of picked) {
    const needed = isZip ? file.size : Heap.bytesNeeded(path);
    if (needed > 0 || isZip) files.push([path, new Uint8Array(await file.slice(0, needed).arrayBuffer())]);
  }
  return inHeap(async (heap) => ({ identity: await identityOf(heap), zip: heap.pack() }), files, isZip);
}

const api = {
  published,
  pack,
  identify: (zip: Uint8Array) => inHeap(identityOf, [["zip", zip]], true),
  load: async (tables: Uint8Array | string) => {
    const next = await open(tables);
    loaded?.free();
    loaded = next;
  },
  catalogue: (): Catalogue => game().catalogue(),
  search: (query: Query, options: Options): string => game().search(query, options, report),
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
  textOf: (bytes: Uint8Array): string => game().textOf(bytes),
  readOwned: (name: string, bytes: Uint8Array): string[] => game().readOwned(name, bytes),
};

export type Api = typeof api;

offer(init, api);
