import { signal } from "@preact/signals";
import { TriangleAlert, X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { dismiss, notices } from "../notices.ts";
import { t } from "../strings.ts";
import type { JobState } from "../useJob.ts";
import { Button, IconButton } from "./buttons.tsx";
import { useLasting } from "./useLasting.ts";

/** A modal dialog makes the rest of the page inert, so the notices move into it. */
export const openDialogs = signal(0);

export function ErrorNote({ children }: { children: ComponentChildren }): VNode {
  return (
    <div class="error-note" role="alert">
      <TriangleAlert size={18} />
      <div class="grow">{children}</div>
    </div>
  );
}

interface ProgressProps {
  label?: string;
  /** From 0 to 1, where it is known. */
  fraction?: number;
  /** Whether the bar lies over the top of what follows it in a `stack`, and so pushes nothing from under a finger. */
  floats?: boolean;
}

export function ProgressBar({ label, fraction, floats, onCancel }: ProgressProps & { onCancel(): void }): VNode | null {
  if (!useLasting(true)) return null;
  const bar = (
    <div class="row working">
      <label class="grow small muted">
        {label ?? t.working}
        <progress key={fraction === undefined} value={fraction} />
      </label>
      <Button onClick={onCancel}>{t.cancel}</Button>
    </div>
  );
  return floats ? <div class="floating">{bar}</div> : bar;
}

/** A job's progress with its Cancel button, or its error, or the offer to run it again. */
export function JobStatus({ job, ...progress }: ProgressProps & { job: JobState<unknown, unknown> }): VNode | null {
  if (job.error) return <ErrorNote>{job.error}</ErrorNote>;
  if (job.busy) return <ProgressBar {...progress} onCancel={job.cancel} />;
  if (!job.cancelled) return null;
  return (
    <div class="row working">
      <p class="grow muted">{t.cancelled}</p>
      <Button onClick={job.retry}>{t.retry}</Button>
    </div>
  );
}

export function Notices({ inDialog = false }: { inDialog?: boolean }): VNode | null {
  if (inDialog !== openDialogs.value > 0) return null;
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map((notice) => (
        <div
          key={notice.text}
          class={`notice ${notice.kind ?? ""}`}
          role={notice.kind === "error" ? "alert" : undefined}
        >
          <p class="grow">{notice.text}</p>
          {notice.actions?.map(({ label, run }) => (
            <Button
              key={label}
              onClick={() => {
                dismiss(notice);
                run();
              }}
            >
              {label}
            </Button>
          ))}
          <IconButton icon={X} label={t.close} onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
