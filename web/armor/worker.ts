import type { Picked } from "../shell/files.ts";
import { offer, report } from "../shell/worker.ts";
import init, {
  Armory,
  type Charms,
  charmText,
  Heap,
  type Language,
  published,
  type Request,
  sampleCharms,
} from "./pkg/engine.js";

let loaded: Armory | undefined;

function armory(): Armory {
  if (!loaded) throw new Error("no game is loaded");
  return loaded;
}

/** Checks a folder's files, or zips of them, and packs the tables. `game` is set for a published game. */
async function pack(files: Picked[]): Promise<{ zip: Uint8Array; game?: string }> {
  const heap = new Heap();
  try {
    for (const { path, file } of files) {
      const isZip = files.length === 1 && !path.includes("/");
      const needed = isZip ? file.size : Heap.bytesNeeded(path);
      if (needed === 0 && !isZip) continue;
      const bytes = new Uint8Array(await file.slice(0, needed).arrayBuffer());
      if (isZip) heap.addZip(path, bytes);
      else heap.add(path, bytes);
    }
    return { zip: heap.pack(), game: heap.game() };
  } finally {
    heap.free();
  }
}

const api = {
  published,
  pack,
  charmText,
  load: (zip?: Uint8Array) => {
    const next = new Armory(zip);
    loaded?.free();
    loaded = next;
  },
  catalogue: () => armory().catalogue(),
  search: (request: Request) => armory().search(request, report),
  fitting: (request: Request) => armory().fitting(request, report),
  needs: (request: Request) => armory().needs(request, report),
  appraise: (charms: Charms) => armory().appraise(charms),
  readCharms: (name: string, bytes: Uint8Array) => armory().readCharms(name, bytes),
  sampleCharms: () => armory().readCharms("charms.txt", sampleCharms()),
  writeCharms: (charms: Charms, json: boolean, language: Language) => armory().writeCharms(charms, json, language),
};

export type Api = typeof api;

offer(init, api);
