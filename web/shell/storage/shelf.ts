import { signal } from "@preact/signals";
import { type GenericSchema, getDotPath, safeParse } from "valibot";
import { messageOf, notify, resolved } from "../notices.ts";
import { t } from "../strings.ts";
import { readRecords, storageTrouble, writeRecords } from "./database.ts";
import type { Stored } from "./unwritten.ts";

export interface ShelfFormat<T> {
  /** `tool/what`, such as `armor/charms`. */
  name: string;
  version: number;
  /** Accepts the data of every version up to this one, and gives today's form. */
  schema: GenericSchema<unknown, T>;
  /** Set for what is easily had again. It stays out of backups, and does not prompt for one. */
  replaceable?: boolean;
  /** Picks the items of a replaceable shelf that a backup takes all the same. */
  backsUp?(item: T, id: string): boolean;
  /** Joins what the player has with a backup's item of the same id. Without this, a restore asks before it replaces. */
  merge?(present: T, restored: T): T;
  /** What the player calls an item, for that question. */
  describe?(item: T, id: string): string;
  /** Runs after a restore has written these items. */
  onRestored?(ids: string[]): void;
}

/** Every shelf that has been declared, by name. */
export const shelves = new Map<string, Shelf<unknown>>();
/** Counts the player's own changes that have been saved. */
export const savedChanges = signal(0);
/** Why the last change could not be saved. A new object each time. */
export const failedChange = signal<{ text: string } | undefined>(undefined);

/** The cause of the notice that a change could not be saved. */
export const UNSAVED = "unsaved";

const otherTabs = new BroadcastChannel("minmaxer");
otherTabs.addEventListener("message", ({ data }) => shelves.get(data)?.reload());

/** Versioned items of one kind, kept in the browser. A change shows at once, and is reported if it cannot be saved. */
export class Shelf<T> {
  readonly format: ShelfFormat<T>;
  readonly #items = signal<ReadonlyMap<string, T> | undefined>(undefined);
  /** Changes that are not in the database, as yet or because they failed. They ride along with the next write. */
  readonly #unsaved = new Map<string, T | undefined>();
  /** Records that this version cannot read, and so must not overwrite. */
  readonly #unreadable = new Map<string, string>();
  #loading?: Promise<void>;
  /** A failure to save what is replaceable is reported only once. */
  #hasFailed = false;
  #isUnread = false;

  constructor(format: ShelfFormat<T>) {
    this.format = format;
    shelves.set(format.name, this);
  }

  /** The items by id, or `undefined` while they load. A component that reads this follows every change. */
  get items(): ReadonlyMap<string, T> | undefined {
    this.#loading ??= this.#read();
    return this.#items.value;
  }

  /** Whether a read has failed. The database may then hold what this page has not seen, so nothing is written to it. */
  get isUnread(): boolean {
    return this.#isUnread;
  }

  /** The items, once they have loaded. */
  async load(): Promise<ReadonlyMap<string, T>> {
    this.#loading ??= this.#read();
    await this.#loading;
    return this.#items.peek() ?? new Map();
  }

  /** Resolves to whether the item is now saved. */
  put(id: string, item: T): Promise<boolean> {
    return this.change([[id, item]]);
  }

  remove(id: string): Promise<boolean> {
    return this.change([[id, undefined]]);
  }

  /** Puts and removes several items at once. */
  async change(changes: [string, T | undefined][]): Promise<boolean> {
    if (!this.#items.peek()) await this.load();
    // Nothing is written that could not be read back.
    try {
      for (const [, item] of changes) if (item !== undefined) this.unwrap(this.wrap(item));
    } catch (error) {
      failedChange.value = { text: t.unsavable(this.format.name, messageOf(error)) };
      return false;
    }
    for (const [id, item] of changes) this.#unsaved.set(id, item);
    this.#show(this.#items.peek());

    const blocked = changes.map(([id]) => this.#unreadable.get(id)).find(Boolean);
    if (blocked) failedChange.value = { text: blocked };
    const writing = [...this.#unsaved].filter(([id]) => !this.#unreadable.has(id));
    try {
      if (this.#isUnread) throw new Error(t.storageDenied);
      await writeRecords(
        writing.map(([id, item]) => [this.keyOf(id), item === undefined ? undefined : this.wrap(item)]),
      );
    } catch (error) {
      if (!(this.format.replaceable && this.#hasFailed)) failedChange.value = { text: storageTrouble(error) };
      this.#hasFailed = true;
      return false;
    }
    for (const [id, item] of writing) if (this.#unsaved.get(id) === item) this.#unsaved.delete(id);
    otherTabs.postMessage(this.format.name);
    if ([...shelves.values()].every((shelf) => shelf.#unsaved.size === 0)) resolved(UNSAVED);
    if (!this.format.replaceable) savedChanges.value++;
    return !blocked;
  }

  /** Reads the database again, after something else has written to it. */
  async reload(): Promise<void> {
    if (this.#loading) await this.#read();
  }

  /** Takes up records that a restore has written, in place of any unsaved changes to them. */
  async restored(ids: string[]): Promise<void> {
    for (const id of ids) this.#unsaved.delete(id);
    otherTabs.postMessage(this.format.name);
    await this.reload();
    if (ids.length > 0) this.format.onRestored?.(ids);
  }

  keyOf(id: string): string {
    return `${this.format.name}/${id}`;
  }

  wrap(item: T): Stored {
    return { version: this.format.version, data: item };
  }

  /** Checks a record, and throws the cause if it is no item of this shelf. */
  unwrap({ version, data }: Stored): T {
    if (version > this.format.version) throw new Error(t.tooNew);
    const parsed = safeParse(this.format.schema, data, { abortEarly: true });
    if (parsed.success) return parsed.output;
    throw new Error(`${getDotPath(parsed.issues[0]) ?? "data"}: ${parsed.issues[0].message.slice(0, 200)}`);
  }

  async #read(): Promise<void> {
    const prefix = this.keyOf("");
    const records = await readRecords(prefix).catch((error) => {
      notify({ kind: "error", text: storageTrouble(error), cause: UNSAVED });
      this.#isUnread = true;
    });
    if (!records) return this.#show(this.#items.peek());
    const items = new Map<string, T>();
    this.#unreadable.clear();
    for (const [key, stored] of records) {
      try {
        items.set(key.slice(prefix.length), this.unwrap(stored));
        resolved(key);
      } catch (error) {
        const text = t.unreadable(key, messageOf(error));
        this.#unreadable.set(key.slice(prefix.length), text);
        notify({ kind: "error", text, cause: key });
      }
    }
    this.#show(items);
  }

  #show(saved: ReadonlyMap<string, T> | undefined): void {
    const items = new Map(saved);
    for (const [id, item] of this.#unsaved) item === undefined ? items.delete(id) : items.set(id, item);
    this.#items.value = items;
  }
}
