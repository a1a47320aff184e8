import { createStore, promisifyRequest } from "idb-keyval";
import { t } from "../strings.ts";
import { type Change, guarded, type Stored, unwritten } from "./unwritten.ts";

const store = createStore("minmaxer", "records");

/** Writes records, and deletes those without a value, in one transaction: all of it happens or none. */
export function writeRecords(changes: Change[]): Promise<void> {
  return guarded(changes, async () =>
    store("readwrite", (records) => {
      try {
        for (const [key, value] of changes) value ? records.put(value, key) : records.delete(key);
      } catch (error) {
        records.transaction.abort();
        throw error;
      }
      // Otherwise the browser commits only once the page has heard back about each record.
      records.transaction.commit();
      return promisifyRequest<void>(records.transaction);
    }),
  );
}

// Transactions run in the order they are made, so every read sees these. If they fail, the next page tries again.
const leftOver = unwritten();
if (leftOver.length > 0) writeRecords(leftOver).catch(() => {});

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

/** Says in plain words why a read or a write failed. */
export const storageTrouble = (error: unknown): string =>
  error instanceof DOMException && error.name === "QuotaExceededError" ? t.storageFull : t.storageDenied;
