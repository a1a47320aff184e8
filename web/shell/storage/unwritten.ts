// A browser drops a page's unfinished writes to the database when the page closes or reloads. Local storage is written
// at once, so a page that is leaving notes those writes there, and the next page to open makes them.
import * as v from "valibot";

const PREFIX = "minmaxer/1/unwritten/";

/** What is kept under a key of the form `tool/shelf/id`. */
export const Stored = v.object({ version: v.number(), data: v.unknown() });
export type Stored = v.InferOutput<typeof Stored>;
/** A key with its new record, or with none if the record is to be deleted. */
export type Change = [key: string, record: Stored | undefined];

const Note = v.pipe(v.string(), v.parseJson(), v.nullable(Stored));

/** The unfinished writes, oldest first. */
const underWay = new Set<Change[]>();
let isLeaving = false;

/** Local storage may be denied or full. The database is then the only place for a change. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** A file's bytes would not fit, and the player still has the file. */
function refuseBytes(_key: string, value: unknown): unknown {
  if (value instanceof Uint8Array) throw new RangeError();
  return value;
}

function forget(changes: Change[]): void {
  for (const [key] of changes) attempt(() => localStorage.removeItem(PREFIX + key));
}

/** Notes the whole of each unfinished write, or none of it. */
function noteIfLeaving(): void {
  if (!isLeaving) return;
  for (const changes of underWay) {
    try {
      for (const [key, record] of changes)
        localStorage.setItem(PREFIX + key, JSON.stringify(record ?? null, refuseBytes));
    } catch {
      forget(changes);
    }
  }
}

addEventListener("pagehide", () => {
  isLeaving = true;
  noteIfLeaving();
});
addEventListener("pageshow", () => {
  isLeaving = false;
});

/** Runs a write, and notes its changes if the page leaves before it ends. */
export async function guarded(changes: Change[], write: () => Promise<void>): Promise<void> {
  underWay.add(changes);
  noteIfLeaving();
  await write().finally(() => underWay.delete(changes));
  // Any note of these keys, from this tab or another, is now out of date, unless a later write made it.
  forget(changes);
  noteIfLeaving();
}

/** The changes that pages have left unwritten. */
export function unwritten(): Change[] {
  const entries = attempt(() => Object.entries(localStorage)) ?? [];
  return entries.flatMap(([name, text]): Change[] => {
    if (!name.startsWith(PREFIX)) return [];
    const parsed = v.safeParse(Note, text);
    return parsed.success ? [[name.slice(PREFIX.length), parsed.output ?? undefined]] : [];
  });
}
