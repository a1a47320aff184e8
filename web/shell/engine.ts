import { type Remote, wrap } from "comlink";
import { t } from "./strings.ts";

/** A job that is no longer wanted gets this long to end by itself, which is cheaper than a new worker. */
const GRACE_MS = 150;

export type Job<Api, T> = (api: Remote<Api>) => Promise<T>;

export interface JobOptions<Progress> {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

interface Thread<Api> {
  worker: Worker;
  api: Remote<Api>;
  ready: Promise<void>;
  /** Rejects when the worker is gone. */
  ended: Promise<never>;
  end(reason: unknown): void;
}

/**
 * A WebAssembly engine in a worker, which runs one job at a time.
 *
 * A static host cannot give a page shared memory, so a running job can be cancelled only by ending its worker. The
 * next job starts a new one: a job must not count on state left by earlier jobs unless it can put that state back.
 */
export class Engine<Api, Progress = never> {
  #thread?: Thread<Api>;
  #queue: Promise<unknown> = Promise.resolve();
  #onProgress?: (progress: Progress) => void;
  readonly #spawn: () => Worker;

  constructor(spawn: () => Worker) {
    this.#spawn = spawn;
  }

  /** Runs a job after those before it. Rejects with the signal's reason if it is cancelled. */
  run<T>(job: Job<Api, T>, options: JobOptions<Progress> = {}): Promise<T> {
    const result = this.#queue.then(() => this.#runNow(job, options));
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Ends the worker and frees its memory. */
  stop(reason: unknown = new DOMException(t.cancelled, "AbortError")): void {
    this.#thread?.worker.terminate();
    this.#thread?.end(reason);
    this.#thread = undefined;
  }

  async #runNow<T>(job: Job<Api, T>, { signal, onProgress }: JobOptions<Progress>): Promise<T> {
    signal?.throwIfAborted();
    this.#thread ??= this.#start();
    const { api, ready, ended } = this.#thread;
    await Promise.race([ready, ended]);
    signal?.throwIfAborted();

    let timer: number | undefined;
    const cancel = (): void => {
      timer = window.setTimeout(() => this.stop(signal?.reason), GRACE_MS);
    };
    signal?.addEventListener("abort", cancel);
    this.#onProgress = onProgress;
    try {
      const value = await Promise.race([job(api), ended]);
      signal?.throwIfAborted();
      return value;
    } catch (error) {
      if (error instanceof Error && error.name === "NetworkError") throw new Error(t.engineMissing);
      if (!(error instanceof Error && error.name === "RuntimeError")) throw error;
      // After a trap, the engine's memory is in no known state.
      this.stop();
      throw new Error(t.engineStopped, { cause: error });
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
      this.#onProgress = undefined;
    }
  }

  #start(): Thread<Api> {
    const worker = this.#spawn();
    let end: Thread<Api>["end"] = () => {};
    const ended = new Promise<never>((_, reject) => {
      end = reject;
    });
    let hasStarted = false;
    const fail = (): void => this.stop(new Error(hasStarted ? t.engineStopped : t.engineMissing));
    worker.addEventListener("error", fail);
    worker.addEventListener("message", ({ data }) => {
      if ("progress" in data) this.#onProgress?.(data.progress);
    });
    const api = wrap<Api & { started(): void }>(worker);
    const ready = (api as Remote<{ started(): void }>).started().then(() => {
      hasStarted = true;
    }, fail);
    return { worker, api: api as Remote<Api>, ready: ready.then(() => (this.#thread ? undefined : ended)), ended, end };
  }
}
