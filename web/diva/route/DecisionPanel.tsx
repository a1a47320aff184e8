import { ChevronLeft, ChevronRight, Minus, Plus } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { notifyError } from "../../shell/notices.ts";
import { Button, IconButton } from "../../shell/ui/buttons.tsx";
import { clock } from "../clock.ts";
import { quickEngine } from "../engine.ts";
import { Glyphs } from "../glyphs.tsx";
import type { Move } from "../pkg/engine.js";
import { type Note, sheets } from "../shelves.ts";
import { t } from "../strings.ts";
import type { Study } from "../study.ts";
import { indexFrom } from "../timeline/viewport.ts";
import type { Answer } from "../useRoutes.ts";
import { offsetOf } from "../words.ts";
import { keepRoute, mayReplaceRoute } from "./ownRoute.ts";

interface Props {
  id: string;
  answer: Answer;
  isStale: boolean;
  /** The chart's button notes, which are in step with a route. */
  notes: Note[];
  marked?: number;
  onMark(time: number): void;
}

/** A press of one of the panel's buttons: another move on a note, or the same move some frames later. */
interface Press {
  index: number;
  move?: Move;
  later?: number;
}

const letGoOf = (note?: Note): Move => (note?.hold ? "switch" : "let go");

/** What a route does on the button note of that index. */
function playOf({ route, decisions }: Study, notes: Note[], index: number): { action: Move; offset: number } {
  const note = notes[index];
  const step = route[index];
  const decision = decisions.find(({ time }) => time === note?.time);
  const isFreely =
    step?.release && decision && !decision.is_plain && ![...decision.held].some((held) => note?.press.includes(held));
  return { action: isFreely ? letGoOf(note) : (step?.action ?? "hit"), offset: decision?.offset ?? 0 };
}

/** Changes the decision on the marked note. The route that results is kept as the player's own. */
export function DecisionPanel({ id, answer, isStale, notes, marked, onMark }: Props): VNode {
  const { request, study, showing } = answer;
  const index = marked === undefined ? -1 : indexFrom(notes, marked);
  const note = notes[index];
  const { action, offset } = playOf(study, notes, index);

  /** Says whether the route has taken the change. */
  const decide = async ({ index, move, later = 0 }: Press): Promise<boolean> => {
    const step = study.route[index];
    if (!step || (showing !== "mine" && !mayReplaceRoute(id))) return false;
    const { action, offset } = playOf(study, notes, index);
    const frames = move === "miss" ? 0 : offset + later;
    const route = await quickEngine.run((api) => api.decide(request, study.route, step.note, move ?? action, frames));
    await keepRoute(id, request, route, showing === "mine" ? sheets.items?.get(id) : undefined);
    return true;
  };
  // Each press builds on the route that the one before has made, so it waits for that.
  const [waiting, setWaiting] = useState<Press[]>([]);
  const press = (what: Omit<Press, "index">): void => setWaiting((before) => [...before, { index, ...what }]);
  const begun = useRef<Press>(undefined);
  useEffect(() => {
    const [next] = waiting;
    if (!next || next === begun.current || isStale) return;
    begun.current = next;
    decide(next)
      .catch(notifyError)
      .then((isTaken) => setWaiting((before) => (isTaken ? before.slice(1) : [])));
  });
  const neighbour = (by: number, icon: typeof ChevronLeft, label: string): VNode => {
    const other = notes[index + by];
    return (
      <IconButton
        icon={icon}
        label={label}
        data-repeats
        disabled={!other}
        onClick={() => other && onMark(other.time)}
      />
    );
  };

  return (
    <fieldset class="row decision" aria-label={t.decision}>
      <div class="row">
        {neighbour(-1, ChevronLeft, t.previousNote)}
        {neighbour(1, ChevronRight, t.nextNote)}
        {note ? (
          <b>
            {clock(note.time)} <Glyphs letters={note.press} />
          </b>
        ) : (
          <span class="small muted">{t.decisionHint}</span>
        )}
      </div>
      {note && (
        <>
          <div class="row">
            {(["hit", letGoOf(note), "wrong", "miss"] as const).map((move) => (
              <Button key={move} aria-pressed={move === action} onClick={() => press({ move })}>
                {move === "hit" ? t.asUsual : t.moves[move]}
              </Button>
            ))}
          </div>
          <div class="row" data-repeats hidden={action === "miss"}>
            <IconButton icon={Minus} label={t.earlier} onClick={() => press({ later: -1 })} />
            <output aria-label={t.timing}>{offsetOf(offset) || t.timings.beat}</output>
            <IconButton icon={Plus} label={t.later} onClick={() => press({ later: 1 })} />
          </div>
        </>
      )}
    </fieldset>
  );
}
