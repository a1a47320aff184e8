import * as v from "valibot";
import { bytesOf, saveFile } from "../files.ts";
import { messageOf } from "../notices.ts";
import { t } from "../strings.ts";
import { readRecords, type Stored, storageTrouble, writeRecords } from "./database.ts";
import { type Shelf, shelves } from "./shelf.ts";

const FORMAT = "minmaxer-backup";
const VERSION = 1;

const Heading = v.object({ format: v.literal(FORMAT), version: v.number() });
const Body = v.object({ records: v.record(v.string(), v.object({ version: v.number(), data: v.unknown() })) });

const declareAllShelves = (): Promise<unknown> =>
  Promise.all(Object.values(import.meta.glob("../../*/shelves.ts")).map((load) => load()));

const shelfOf = (key: string): Shelf<unknown> | undefined => shelves.get(key.split("/", 2).join("/"));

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
  const records = new Map(stored.filter(([key]) => !shelfOf(key)?.format.replaceable));
  for (const shelf of shelves.values()) {
    if (shelf.format.replaceable) continue;
    for (const [id, item] of await shelf.load()) records.set(shelf.keyOf(id), shelf.wrap(item));
  }
  return records;
}

export async function saveBackup(): Promise<void> {
  const backup = { format: FORMAT, version: VERSION, records: Object.fromEntries(await everything()) };
  const day = new Date().toISOString().slice(0, 10);
  saveFile(`minmaxer-backup-${day}.json`, JSON.stringify(backup, bytesToJson), "application/json");
}

function parse(bytes: Uint8Array): [string, Stored][] {
  let backup: unknown;
  try {
    backup = JSON.parse(new TextDecoder().decode(bytes), bytesFromJson);
  } catch (error) {
    throw new Error(`${t.notABackup}: ${messageOf(error)}`);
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

/** Adds a backup's items to what is stored, all or none, and gives their number; `undefined` if the player declines. */
export async function restoreBackup(file: File): Promise<number | undefined> {
  const [present, bytes] = await Promise.all([everything(), bytesOf(file)]);
  let records: [string, Stored][];
  try {
    records = parse(bytes);
  } catch (error) {
    throw new Error(`${file.name}: ${messageOf(error)}`);
  }
  const text = (stored: Stored | undefined): string => JSON.stringify(stored, bytesToJson);
  const replaced = records.filter(([key, stored]) => present.has(key) && text(present.get(key)) !== text(stored));
  if (replaced.length > 0 && !confirm(t.confirmRestore(replaced.length))) return undefined;

  await writeRecords(records).catch((error) => Promise.reject(new Error(storageTrouble(error))));
  for (const shelf of shelves.values()) {
    const keys = records.map(([key]) => key).filter((key) => shelfOf(key) === shelf);
    await shelf.restored(keys.map((key) => key.slice(shelf.keyOf("").length)));
  }
  return records.length;
}
