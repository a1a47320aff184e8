import { ChevronLeft, ChevronRight, Minus, Plus } from "lucide-preact";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { notifyError } from "../../shell/notices.ts";
import { Button, IconButton } from "../../shell/ui/buttons.tsx";
import { clock } from "../clock.ts";
import { quickEngine } from "../engine.ts";
import { Glyphs } from "../glyphs.tsx";
import type { Move, Route } from "../pkg/engine.js";
import type { Note } from "../shelves.ts";
import { t } from "../strings.ts";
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

/** Changes the decision on the marked note. The route that results is kept as the player's own. */
export function DecisionPanel({ id, answer, isStale, notes, marked, onMark }: Props): VNode {
  const { request, study, showing } = answer;
  const index = marked === undefined ? -1 : indexFrom(notes, marked);
  const note = notes[index];
  const step = study.route[index];
  const decision = study.decisions.find(({ time }) => time === marked);
  const offset = decision?.offset ?? 0;
  const letsGo: Move = note?.hold ? "switch" : "let go";
  const isFreely =
    step?.release && decision && !decision.is_plain && ![...decision.held].some((held) => note?.press.includes(held));
  const action: Move = isFreely ? letsGo : (step?.action ?? "hit");
  const isBusy = useRef(false);

  const decide = async (move: Move, frames: number): Promise<void> => {
    if (!step || isStale || isBusy.current || (showing !== "mine" && !mayReplaceRoute(id))) return;
    isBusy.current = true;
    try {
      const route: Route = await quickEngine.run((api) => api.decide(request, study.route, step.note, move, frames));
      await keepRoute(id, request, route);
    } catch (error) {
      notifyError(error);
    }
    isBusy.current = false;
  };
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
            {(["hit", letsGo, "wrong", "miss"] as const).map((move) => (
              <Button
                key={move}
                aria-pressed={move === action}
                onClick={() => decide(move, move === "miss" ? 0 : offset)}
              >
                {move === "hit" ? t.asUsual : t.moves[move]}
              </Button>
            ))}
          </div>
          <div class="row" data-repeats hidden={action === "miss"}>
            <IconButton icon={Minus} label={t.earlier} onClick={() => decide(action, offset - 1)} />
            <output aria-label={t.timing}>{offsetOf(offset) || t.timings.beat}</output>
            <IconButton icon={Plus} label={t.later} onClick={() => decide(action, offset + 1)} />
          </div>
        </>
      )}
    </fieldset>
  );
}
