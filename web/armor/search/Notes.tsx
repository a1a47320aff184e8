import type { VNode } from "preact";
import { worded } from "../../shell/wording.ts";
import type { Verdict } from "../pkg/engine.js";
import { t } from "../strings.ts";

/** How the engine read a query, and what each excluded word took out. */
export function Notes({ verdict: { notes, excluded } }: { verdict: Verdict }): VNode | null {
  if (!notes && !excluded) return null;
  return (
    <div class="notes small muted">
      {notes?.map((note) => (
        <p key={note.text}>{worded(note)}</p>
      ))}
      {excluded?.map(({ word, names }) => (
        <details key={word}>
          <summary>{t.tookOut(word, names.length)}</summary>
          {names.join(", ")}
        </details>
      ))}
    </div>
  );
}
