import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Target } from "../glyphs.tsx";
import { Pads } from "../Pads.tsx";
import type { Playhead } from "../timeline/playhead.ts";
import { buttons, tapped, withTap } from "./notes.ts";
import { currentWork, edit } from "./work.ts";

const HOLD_MS = 350;

/** The pads to tap along on. Each tap adds a note at the playhead, and tells `onNote` its time. */
export function NotePads({ playhead, onNote }: { playhead: Playhead; onNote(time: number): void }): VNode {
  const pressed = useRef(new Map<Target, { time: number; at: number }>());

  const press = (target: Target, event: Event): void => {
    const { notes, tempo, lag } = currentWork();
    const note = tapped(notes, target, playhead.timeOf(event, lag), tempo);
    pressed.current.set(target, { time: note.time, at: event.timeStamp });
    edit({ notes: withTap(notes, note) });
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

  return <Pads onPress={press} onRelease={release} />;
}
