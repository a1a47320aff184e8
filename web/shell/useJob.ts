import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Engine, Job } from "./engine.ts";
import { messageOf } from "./wording.ts";

export interface JobState<T, Progress> {
  /** The answer to the current job. */
  value?: T;
  /** The last answer to any job, to show dimmed until the next one comes. */
  latest?: T;
  error?: string;
  progress?: Progress;
  busy: boolean;
  cancelled: boolean;
  cancel(): void;
  retry(): void;
}

interface Outcome<Api, T, Progress> {
  job?: Job<Api, T>;
  attempt?: number;
  value?: T;
  error?: unknown;
  progress?: Progress;
  ended?: "done" | "cancelled";
}

/** Runs `job`, which must come from `useMemo` or `useCallback`, and cancels it when it changes. No job, no work. */
export function useJob<Api, Progress, T>(
  engine: Engine<Api, Progress>,
  job: Job<Api, T> | undefined,
): JobState<T, Progress> {
  const [outcome, setOutcome] = useState<Outcome<Api, T, Progress>>({});
  const [attempt, setAttempt] = useState(0);
  const running = useRef<AbortController | undefined>(undefined);
  const latest = useRef<T | undefined>(undefined);

  useLayoutEffect(() => {
    if (!job) return;
    const controller = new AbortController();
    running.current = controller;
    const { signal } = controller;
    const settle = (change: Outcome<Api, T, Progress>): void => {
      if (!signal.aborted) setOutcome({ job, attempt, ...change });
    };
    engine.run(job, { signal, onProgress: (progress) => settle({ progress }) }).then(
      (value) => settle({ value, ended: "done" }),
      (error) => settle({ error, ended: "done" }),
    );
    return () => controller.abort();
  }, [engine, job, attempt]);

  const { value, error, progress, ended } =
    outcome.job === job && outcome.attempt === attempt ? outcome : ({} as typeof outcome);
  if (ended === "done" || !job) latest.current = value;
  return {
    value,
    latest: latest.current,
    error: error === undefined ? undefined : messageOf(error),
    progress,
    busy: job !== undefined && !ended,
    cancelled: ended === "cancelled",
    cancel: () => {
      running.current?.abort();
      setOutcome({ job, attempt, ended: "cancelled" });
    },
    retry: () => setAttempt(attempt + 1),
  };
}
