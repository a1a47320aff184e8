import { ChevronLeft, ChevronRight, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { Button, IconButton } from "../../shell/ui/buttons.tsx";
import { NumberField, Select } from "../../shell/ui/fields.tsx";
import { BUTTONS, Glyphs, symbols } from "../glyphs.tsx";
import type { Note } from "../pkg/engine.js";
import { t } from "../strings.ts";
import { buttons, gridStep, merged, tidy } from "./notes.ts";
import { currentWork, edit } from "./work.ts";

const FRAME_SECONDS = 1 / 60;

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
    edit({ notes: merged([...others, { ...note, ...part }]) });
    if (part.time !== undefined) onSelect(part.time);
  };
  const step = tempo.snap ? gridStep(tempo) : FRAME_SECONDS;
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
          disabled={!before}
          onClick={() => onSelect(before?.time)}
        />
        <IconButton icon={ChevronRight} label={t.nextNote} disabled={!after} onClick={() => onSelect(after?.time)} />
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
          <div class="thirds">
            <label class="field">
              <span>{t.noteTime}</span>
              {/* Taken on leaving the field: a half-typed time could land on another note, and merge with it. */}
              <input
                key={note.time}
                type="number"
                inputMode="decimal"
                min={0}
                max={3600}
                step="any"
                required
                defaultValue={note.time}
                onChange={({ currentTarget: input }) =>
                  input.reportValidity() && change({ time: tidy(input.valueAsNumber) })
                }
              />
            </label>
            <Button onClick={() => change({ time: tidy(note.time - step) })}>{t.earlier}</Button>
            <Button onClick={() => change({ time: tidy(note.time + step) })}>{t.later}</Button>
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
