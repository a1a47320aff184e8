import type { VNode } from "preact";
import { Button } from "../../shell/ui/buttons.tsx";
import { ErrorNote } from "../../shell/ui/status.tsx";
import type { JobState } from "../../shell/useJob.ts";
import { t } from "../strings.ts";

/** The scatter that a measurement gives, and the offer to plan for it. */
export function Measured({ job, onUse }: { job: JobState<number, unknown>; onUse(scatter: number): void }): VNode {
  const scatter = job.value;
  if (job.error) return <ErrorNote>{job.error}</ErrorNote>;
  return (
    <Button class="primary" disabled={scatter === undefined} onClick={() => scatter !== undefined && onUse(scatter)}>
      {t.useScatter(scatter === undefined ? "…" : String(scatter))}
    </Button>
  );
}
