import { createStore, promisifyRequest } from "idb-keyval";
import { t } from "../strings.ts";

/** What is kept under a key of the form `tool/shelf/id`. */
export interface Stored {
  version: number;
  data: unknown;
}

const store = createStore("minmaxer", "records");

/** The records whose keys start with `prefix`. */
export async function readRecords(prefix: string): Promise<[string, Stored][]> {
  return store("readonly", async (records) => {
    const range = IDBKeyRange.bound(prefix, `${prefix}\uffff\uffff`);
    const [keys, values] = await Promise.all([
      promisifyRequest(records.getAllKeys(range)),
      promisifyRequest<Stored[]>(records.getAll(range)),
    ]);
    return values.map((value, index): [string, Stored] => [String(keys[index]), value]);
  });
}

/** Writes records, and deletes those without a value, in one transaction: all of it happens or none. */
export async function writeRecords(changes: [string, Stored | undefined][]): Promise<void> {
  await store("readwrite", (records) => {
    try {
      for (const [key, value] of changes) value ? records.put(value, key) : records.delete(key);
    } catch (error) {
      records.transaction.abort();
      throw error;
    }
    return promisifyRequest(records.transaction);
  });
}

/** Says in plain words why a read or a write failed. */
export const storageTrouble = (error: unknown): string =>
  error instanceof DOMException && error.name === "QuotaExceededError" ? t.storageFull : t.storageDenied;
