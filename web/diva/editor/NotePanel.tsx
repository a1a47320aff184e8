import { ChevronLeft, ChevronRight, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { notifyError } from "../../shell/notices.ts";
import { Button, IconButton } from "../../shell/ui/buttons.tsx";
import { NumberField, Select } from "../../shell/ui/fields.tsx";
import { clock, FRAMES_PER_SECOND } from "../clock.ts";
import { BUTTONS, Glyphs, symbols } from "../glyphs.tsx";
import type { Note } from "../shelves.ts";
import { t } from "../strings.ts";
import { buttons, gridStep, inOrder, isEmpty, tidy } from "./notes.ts";
import { currentWork, edit } from "./work.ts";

interface Props {
  /** The selected note's time. */
  selected?: number;
  onSelect(time: number | undefined): void;
}

export function NotePanel({ selected, onSelect }: Props): VNode {
  const { notes, tempo } = currentWork();
  const note = notes.find(({ time }) => time === selected);
  const before = notes.findLast(({ time }) => time < (selected ?? Number.POSITIVE_INFINITY));
  const after = notes.find(({ time }) => time > (selected ?? -1));
  const others = notes.filter((other) => other !== note);
  const change = (part: Partial<Note>): void => {
    if (!note) return;
    edit({ notes: inOrder([...others, { ...note, ...part }]) });
  };
  /** Says whether the note could move there. */
  const moveTo = (wanted: number): boolean => {
    const time = tidy(wanted);
    if (others.some((other) => other.time === time)) {
      notifyError(t.occupied(clock(time)));
      return false;
    }
    change({ time });
    onSelect(time);
    return true;
  };
  const step = tempo.snap ? gridStep(tempo) : 1 / FRAMES_PER_SECOND;
  const remove = (): void => {
    edit({ notes: others });
    onSelect((before ?? after)?.time);
  };

  return (
    <section class="card stack" aria-label={t.selected}>
      <div class="row">
        <h3 class="grow">{t.selected}</h3>
        <IconButton
          icon={ChevronLeft}
          label={t.previousNote}
          data-repeats
          disabled={!before}
          onClick={() => onSelect(before?.time)}
        />
        <IconButton
          icon={ChevronRight}
          label={t.nextNote}
          data-repeats
          disabled={!after}
          onClick={() => onSelect(after?.time)}
        />
        <IconButton icon={Trash2} label={t.deleteNote} disabled={!note} onClick={remove} />
      </div>
      {note ? (
        <>
          <Toggles
            label={t.press}
            value={note.press}
            onChange={(press) => change({ press, hold: buttons(note.hold, buttons(note.press, press)) })}
          />
          <Toggles
            label={t.hold}
            value={note.hold}
            onChange={(hold) => change({ hold, press: buttons(note.press + hold) })}
          />
          {isEmpty(note) && <p class="small muted">{t.emptyNote}</p>}
          <div class="thirds">
            <label class="field">
              <span>{t.noteTime}</span>
              {/* Taken on leaving the field: a half-typed time would move the note far away. */}
              <input
                key={note.time}
                type="number"
                inputMode="decimal"
                min={0}
                max={3600}
                step="any"
                required
                defaultValue={note.time}
                onChange={({ currentTarget: input }) => {
                  if (input.reportValidity() && !moveTo(input.valueAsNumber)) input.valueAsNumber = note.time;
                }}
              />
            </label>
            <Button data-repeats onClick={() => moveTo(note.time - step)}>
              {t.earlier}
            </Button>
            <Button data-repeats onClick={() => moveTo(note.time + step)}>
              {t.later}
            </Button>
            <NumberField
              label={t.leftSlides}
              min={0}
              max={4}
              value={note.left}
              onChange={(left = 0) => change({ left })}
            />
            <NumberField
              label={t.rightSlides}
              min={0}
              max={4}
              value={note.right}
              onChange={(right = 0) => change({ right })}
            />
            <Select
              label={t.chain}
              choices={t.chains}
              value={note.chain ?? "none"}
              onChange={(chain) => change({ chain: chain === "none" ? null : chain })}
            />
          </div>
        </>
      ) : (
        <p class="small muted">{t.noSelection}</p>
      )}
    </section>
  );
}

function Toggles({ label, value, onChange }: { label: string; value: string; onChange(value: string): void }): VNode {
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="row">
        {BUTTONS.map((button) => (
          <Button
            key={button}
            class="grow"
            aria-label={`${label} ${symbols(button)}`}
            aria-pressed={value.includes(button)}
            onClick={() => onChange(value.includes(button) ? buttons(value, button) : buttons(value + button))}
          >
            <Glyphs letters={button} />
          </Button>
        ))}
      </div>
    </fieldset>
  );
}
