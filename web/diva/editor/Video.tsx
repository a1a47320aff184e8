import { Film } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { type Picked, pickFiles } from "../../shell/files.ts";
import { notifyError } from "../../shell/notices.ts";
import { Button } from "../../shell/ui/buttons.tsx";
import { DropTarget } from "../../shell/ui/DropTarget.tsx";
import { t } from "../strings.ts";
import type { Playhead } from "../timeline/playhead.ts";

/** The video stays open while other tabs are looked at. */
let lastFile: File | undefined;

/** A local video that drives the playhead. `onLength` hears how long it is. */
export function Video({ playhead, onLength }: { playhead: Playhead; onLength(seconds?: number): void }): VNode {
  const [file, setFile] = useState(lastFile);
  const url = useMemo(() => file && URL.createObjectURL(file), [file]);
  useEffect(() => () => void (url && URL.revokeObjectURL(url)), [url]);

  const open = (next: File | undefined): void => {
    playhead.pause();
    playhead.video = undefined;
    // The first video is likely the one that was open before a reload. Another starts from the beginning.
    if (file) playhead.seek(0);
    onLength(undefined);
    lastFile = next;
    setFile(next);
  };
  const openFirst = ([picked]: Picked[]): void => picked && open(picked.file);

  return (
    <div class={file ? "video" : "video card blank stack"}>
      {file ? (
        // biome-ignore lint/a11y/useMediaCaption: the video is the player's own file
        <video
          key={url}
          src={url}
          playsInline
          onLoadedMetadata={({ currentTarget: video }) => {
            playhead.video = video;
            playhead.setSpeed(playhead.speed.value);
            playhead.seek(playhead.time.peek());
          }}
          // A screen recording may not state its length, which the browser then learns on reaching its end.
          onDurationChange={({ currentTarget: { duration } }) =>
            onLength(Number.isFinite(duration) ? duration : undefined)
          }
          onPlay={({ currentTarget: video }) => video.paused || playhead.play()}
          onPause={() => playhead.pause()}
          onError={() => {
            notifyError(t.badVideo(file.name));
            open(undefined);
          }}
        />
      ) : (
        <p class="small">{t.videoHint}</p>
      )}
      <Button icon={Film} onClick={() => pickFiles({ accept: "video/*,audio/*" }).then(openFirst)}>
        {t.openVideo}
      </Button>
      <DropTarget onFiles={openFirst} />
    </div>
  );
}
