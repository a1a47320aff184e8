import { X } from "lucide-preact";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Job } from "../shell/engine.ts";
import type { Picked } from "../shell/files.ts";
import { notify } from "../shell/notices.ts";
import { t as shell } from "../shell/strings.ts";
import { IconButton } from "../shell/ui/buttons.tsx";
import { ErrorNote, JobStatus } from "../shell/ui/status.tsx";
import { useJob } from "../shell/useJob.ts";
import { fileEngine } from "./engine.ts";
import { keepCharts } from "./library.ts";
import { t } from "./strings.ts";
import type { Api } from "./worker.ts";

const MOST_ERRORS_SHOWN = 8;

interface Opening {
  open(files: Picked[]): void;
  /** The progress, and then the files that were refused. */
  status: VNode;
}

/** Reads charts into the library, and tells `onOpened` their ids. */
export function useOpening(onOpened: (ids: string[]) => void): Opening {
  const [files, setFiles] = useState<Picked[]>([]);
  const read = useMemo((): Job<Api, string[]> | undefined => {
    if (files.length === 0) return undefined;
    return async (api) => {
      const { songs, errors, skipped } = await api.readCharts(files);
      if (songs.length > 0) onOpened(await keepCharts(songs));
      if (songs.length > 1 || skipped > 0) notify({ text: t.read(songs.length, skipped) });
      return songs.length + errors.length + skipped === 0 ? [t.noCharts] : errors;
    };
  }, [files, onOpened]);
  const job = useJob(fileEngine, read);
  const errors = job.value ?? [];
  const hidden = errors.length - MOST_ERRORS_SHOWN;

  return {
    open: setFiles,
    status: (
      <>
        <JobStatus job={job} label={t.reading} fraction={job.progress?.fraction} />
        {errors.length > 0 && (
          <div class="row no-print">
            <div class="grow">
              <ErrorNote>
                {errors.slice(0, MOST_ERRORS_SHOWN).join("\n") + (hidden > 0 ? `\n… +${hidden}` : "")}
              </ErrorNote>
            </div>
            <IconButton icon={X} label={shell.close} onClick={() => setFiles([])} />
          </div>
        )}
      </>
    ),
  };
}
