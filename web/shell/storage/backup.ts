import * as v from "valibot";
import { bytesOf, saveFile } from "../files.ts";
import { messageOf } from "../notices.ts";
import { t } from "../strings.ts";
import { readRecords, storageTrouble, writeRecords } from "./database.ts";
import { type Shelf, shelves } from "./shelf.ts";
import { Stored } from "./unwritten.ts";

const FORMAT = "minmaxer-backup";
const VERSION = 1;
const MOST_NAMED = 12;

const Heading = v.object({ format: v.literal(FORMAT), version: v.number() });
const Body = v.object({ records: v.record(v.string(), Stored) });

const declareAllShelves = (): Promise<unknown> =>
  Promise.all(Object.values(import.meta.glob("../../*/shelves.ts")).map((load) => load()));

const shelfOf = (key: string): Shelf<unknown> | undefined => shelves.get(key.split("/", 2).join("/"));

const idOf = (key: string): string => key.split("/").slice(2).join("/");

/** A record in today's form, if this version can read it. */
function itemOf(key: string, stored: Stored): unknown {
  try {
    return shelfOf(key)?.unwrap(stored);
  } catch {
    return undefined;
  }
}

function bytesToJson(_key: string, value: unknown): unknown {
  if (!(value instanceof Uint8Array)) return value;
  return { $bytes: btoa(Array.from(value, (byte) => String.fromCharCode(byte)).join("")) };
}

function bytesFromJson(_key: string, value: unknown): unknown {
  if (!(value instanceof Object && "$bytes" in value)) return value;
  return Uint8Array.from(atob(String(value.$bytes)), (letter) => letter.charCodeAt(0));
}

/** What is stored, even if this version cannot read it, and what could not be stored. */
async function everything(): Promise<Map<string, Stored>> {
  await declareAllShelves();
  const stored = await readRecords("").catch(() => []);
  const records = new Map(stored);
  for (const shelf of shelves.values()) {
    for (const [id, item] of await shelf.load()) records.set(shelf.keyOf(id), shelf.wrap(item));
  }
  return records;
}

function belongsInBackup([key, stored]: [string, Stored]): boolean {
  const shelf = shelfOf(key);
  if (!shelf?.format.replaceable) return true;
  const item = itemOf(key, stored);
  return item !== undefined && (shelf.format.backsUp?.(item, idOf(key)) ?? false);
}

export async function saveBackup(): Promise<void> {
  const records = Object.fromEntries([...(await everything())].filter(belongsInBackup));
  const backup = { format: FORMAT, version: VERSION, records };
  const day = new Date().toISOString().slice(0, 10);
  saveFile(`minmaxer-backup-${day}.json`, JSON.stringify(backup, bytesToJson), "application/json");
}

function parse(bytes: Uint8Array): [string, Stored][] {
  let backup: unknown;
  try {
    backup = JSON.parse(new TextDecoder().decode(bytes), bytesFromJson);
  } catch (error) {
    throw new Error(t.notABackup, { cause: error });
  }
  if (v.is(Heading, backup) && backup.version > VERSION) throw new Error(t.tooNew);
  if (!v.is(Heading, backup) || !v.is(Body, backup)) throw new Error(t.notABackup);
  const records = Object.entries(backup.records);
  for (const [key, stored] of records) {
    try {
      shelfOf(key)?.unwrap(stored);
    } catch (error) {
      throw new Error(`${key}: ${messageOf(error)}`);
    }
  }
  return records;
}

/** Merges a backup into what is stored, all or none, and counts its items; `undefined` if the player declines. */
export async function restoreBackup(file: File): Promise<number | undefined> {
  const [present, bytes] = await Promise.all([everything(), bytesOf(file)]);
  let records: [string, Stored][];
  try {
    records = parse(bytes);
  } catch (error) {
    throw new Error(`${file.name}: ${messageOf(error)}`);
  }
  if ([...shelves.values()].some((shelf) => shelf.isUnread)) throw new Error(t.storageDenied);
  const replaced: string[] = [];
  records = records.map(([key, restored]): [string, Stored] => {
    const shelf = shelfOf(key);
    const stored = present.get(key);
    if (!stored) return [key, restored];
    const mine = itemOf(key, stored);
    const theirs = itemOf(key, restored);
    if (shelf?.format.merge && mine !== undefined) return [key, shelf.wrap(shelf.format.merge(mine, theirs))];
    if (JSON.stringify(mine ?? stored, bytesToJson) !== JSON.stringify(theirs ?? restored, bytesToJson)) {
      replaced.push((mine !== undefined && shelf?.format.describe?.(mine, idOf(key))) || key);
    }
    return [key, restored];
  });
  const named = replaced.slice(0, MOST_NAMED);
  if (replaced.length > MOST_NAMED) named.push(t.andMore(replaced.length - MOST_NAMED));
  if (replaced.length > 0 && !confirm(t.confirmRestore(named.join("\n")))) return undefined;

  await writeRecords(records).catch((error) => Promise.reject(new Error(storageTrouble(error))));
  for (const shelf of shelves.values()) {
    const keys = records.map(([key]) => key).filter((key) => shelfOf(key) === shelf);
    await shelf.restored(keys.map(idOf));
  }
  return records.length;
}
