import { X } from "lucide-preact";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Job } from "../shell/engine.ts";
import { type Picked, withZipsOpened } from "../shell/files.ts";
import { messageOf, notify } from "../shell/notices.ts";
import { t as shell } from "../shell/strings.ts";
import { IconButton } from "../shell/ui/buttons.tsx";
import { ErrorNote, JobStatus } from "../shell/ui/status.tsx";
import { useJob } from "../shell/useJob.ts";
import { quickEngine } from "./engine.ts";
import { keepCharts } from "./library.ts";
import { t } from "./strings.ts";
import type { Api } from "./worker.ts";

const MOST_ERRORS_SHOWN = 8;
const WANTED_FROM_ZIPS = /(\.dsc|\.csfm|\.csv|pv_db\.txt)$/i;

interface Opening {
  open(files: Picked[]): void;
  /** The progress, and then the files that were refused. */
  status: VNode;
}

/** Reads charts into the library, and tells `onOpened` their ids. */
export function useOpening(onOpened: (ids: string[]) => void): Opening {
  const [files, setFiles] = useState<Picked[]>([]);
  const read = useMemo((): Job<Api, unknown[]> | undefined => {
    if (files.length === 0) return undefined;
    return async (api) => {
      const { charts, errors, skipped } = await api.readCharts(await withZipsOpened(files, WANTED_FROM_ZIPS));
      if (charts.length > 0) onOpened(await keepCharts(charts));
      if (charts.length > 1 || skipped > 0) notify({ text: t.read(charts.length, skipped) });
      return charts.length + errors.length + skipped === 0 ? [t.noCharts] : errors;
    };
  }, [files, onOpened]);
  const job = useJob(quickEngine, read);
  const errors = job.error ? [job.error] : (job.value ?? []);
  const hidden = errors.length - MOST_ERRORS_SHOWN;

  return {
    open: setFiles,
    status: (
      <>
        {!job.error && <JobStatus job={job} label={t.reading} fraction={job.progress?.fraction} />}
        {errors.length > 0 && (
          <div class="row no-print">
            <div class="grow">
              <ErrorNote>
                {errors.slice(0, MOST_ERRORS_SHOWN).map(messageOf).join("\n") + (hidden > 0 ? `\n… +${hidden}` : "")}
              </ErrorNote>
            </div>
            <IconButton icon={X} label={shell.close} onClick={() => setFiles([])} />
          </div>
        )}
      </>
    ),
  };
}
