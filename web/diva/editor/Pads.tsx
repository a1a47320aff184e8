import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Glyphs, TARGETS, type Target } from "../glyphs.tsx";
import { t } from "../strings.ts";
import { isTyping, type Playhead } from "../timeline/playhead.ts";
import { buttons, merged, tapped } from "./notes.ts";
import { currentWork, edit } from "./work.ts";

const HOLD_MS = 350;
/** Each pad with its keys, for the left hand and for the right. */
const PADS: [Target, string, string][] = [
  ["L", "Q", "U"],
  ["T", "W", "I"],
  ["S", "A", "J"],
  ["X", "S", "K"],
  ["O", "D", "L"],
  ["R", "E", "O"],
];

/** The buttons to tap along on. Each tap adds a note at the playhead, and tells `onNote` its time. */
export function Pads({ playhead, onNote }: { playhead: Playhead; onNote(time: number): void }): VNode {
  const pressed = useRef(new Map<Target, { time: number; at: number }>());

  const press = (target: Target, event: Event): void => {
    const { notes, tempo, lag } = currentWork();
    const late = playhead.playing.value ? (lag + performance.now() - event.timeStamp) / 1000 : 0;
    const note = tapped(notes, target, playhead.now() - late * playhead.speed.value, tempo);
    pressed.current.set(target, { time: note.time, at: event.timeStamp });
    edit({ notes: merged([...notes, note]) });
    onNote(note.time);
  };
  const release = (target: Target, event: Event): void => {
    const began = pressed.current.get(target);
    pressed.current.delete(target);
    if (!began || event.timeStamp - began.at < HOLD_MS) return;
    const notes = currentWork().notes.map((note) =>
      note.time === began.time && note.press.includes(target) ? { ...note, hold: buttons(note.hold + target) } : note,
    );
    edit({ notes }, { completes: true });
  };

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const [target] = PADS.find(([, ...keys]) => keys.some((key) => event.code === `Key${key}`)) ?? [];
      if (!target || event.repeat || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
      (event.type === "keydown" ? press : release)(target, event);
    };
    addEventListener("keydown", onKey);
    addEventListener("keyup", onKey);
    return () => {
      removeEventListener("keydown", onKey);
      removeEventListener("keyup", onKey);
    };
  });

  return (
    <div class="pads">
      {PADS.map(([target, ...keys]) => (
        <button
          key={target}
          type="button"
          class="pad"
          aria-label={{ L: t.slideLeft, R: t.slideRight }[target as string] ?? TARGETS[target].symbol}
          onPointerDown={(event) => press(target, event)}
          onPointerUp={(event) => release(target, event)}
          onContextMenu={(event) => event.preventDefault()}
          // A click with no pointer behind it comes from the keyboard or a screen reader.
          onClick={(event) => event.detail === 0 && press(target, event)}
        >
          <Glyphs letters={target} />
          <kbd>{keys.join(" ")}</kbd>
        </button>
      ))}
    </div>
  );
}
