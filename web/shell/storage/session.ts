import { type GenericSchema, safeParse } from "valibot";

/** Something that one tab of the browser keeps through a reload. It is soon set again, so its loss is not reported. */
export class SessionItem<T> {
  readonly #key: string;
  readonly #schema: GenericSchema<unknown, T>;

  constructor(name: string, version: number, schema: GenericSchema<unknown, T>) {
    this.#key = `minmaxer/${version}/${name}`;
    this.#schema = schema;
  }

  read(): T | undefined {
    try {
      const parsed = safeParse(this.#schema, JSON.parse(sessionStorage.getItem(this.#key) ?? "null"));
      return parsed.success ? parsed.output : undefined;
    } catch {
      return undefined;
    }
  }

  write(item: T | undefined): void {
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(item ?? null));
    } catch {
      // Session storage may be denied or full.
    }
  }
}
