import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { droppedFiles, type Picked } from "../files.ts";
import { notifyError } from "../notices.ts";
import { t } from "../strings.ts";

/** While this is rendered, files and folders may be dropped anywhere on the page. */
export function DropTarget({ onFiles }: { onFiles(files: Picked[]): unknown }): VNode | null {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const hover = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") droppedFiles(event.dataTransfer).then(onFiles).catch(notifyError);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, hover, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [onFiles]);
  return over ? <div class="drop-veil">{t.dropHere}</div> : null;
}
