import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Note, Place } from "../shelves.ts";
import { t } from "../strings.ts";
import { Timeline } from "../timeline/Timeline.tsx";
import { nearest, Viewport } from "../timeline/viewport.ts";
import type { Answer } from "../useRoutes.ts";
import { DecisionPanel } from "./DecisionPanel.tsx";
import { Review } from "./Review.tsx";
import { Sheet } from "./Sheet.tsx";
import { Summary } from "./Summary.tsx";

const PIXELS_PER_SECOND = 48;

interface Props {
  id: string;
  title: string;
  notes: Note[];
  answer: Answer;
  /** Whether a newer answer is on its way. */
  isStale: boolean;
  /** The control that chooses the route on show. */
  choice: VNode;
  onPractise(place: Omit<Place, "speed">): void;
}

/** A route's figures, timeline and sheet. */
export function RouteView({ id, title, notes, answer, isStale, choice, onPractise }: Props): VNode {
  const { study } = answer;
  const viewport = useMemo(() => new Viewport(Math.min(innerWidth, 960) / PIXELS_PER_SECOND), []);
  const [marked, setMarked] = useState<number>();
  const timeline = useRef<HTMLElement>(null);
  const buttonNotes = useMemo(() => notes.filter(({ press }) => press), [notes]);
  // Open on the part that is most worth a look, and stay there while the dials turn.
  if (viewport.duration === 0) {
    viewport.duration = study.duration;
    viewport.centreOn(
      (study.decisions.find(({ is_mistake }) => is_mistake) ?? study.decisions[0] ?? notes[0])?.time ?? 0,
    );
  }
  const show = (time: number): void => {
    setMarked(time);
    viewport.centreOn(time);
    timeline.current?.scrollIntoView({ block: "nearest" });
  };

  return (
    <div class={isStale ? "answer-parts stale" : "answer-parts"} aria-busy={isStale}>
      <Summary answer={answer} choice={choice} />
      <section ref={timeline} class="card flush no-print" aria-label={t.timeline}>
        <Timeline
          scene={{ ...study, notes, marked }}
          viewport={viewport}
          onTap={(time, reach) => setMarked(nearest(buttonNotes, time, reach)?.time)}
        />
        <DecisionPanel id={id} answer={answer} isStale={isStale} notes={buttonNotes} marked={marked} onMark={show} />
      </section>
      <Review answer={answer} onShow={show} />
      <Sheet title={title} answer={answer} isStale={isStale} marked={marked} onShow={show} onPractise={onPractise} />
    </div>
  );
}
