import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { notifyError } from "../shell/notices.ts";
import { Dialog } from "../shell/ui/Dialog.tsx";
import { Select } from "../shell/ui/fields.tsx";
import { fixture, startGame } from "./opening.ts";
import { engine } from "./screening.ts";
import { t } from "./strings.ts";
import type { Fixture } from "./worker.ts";

export function NewGame({ onClose }: { onClose(): void }): VNode {
  const [wanted, setWanted] = useState(fixture.peek());
  const [players, setPlayers] = useState([wanted.first, wanted.second]);
  useEffect(() => void engine.run((api) => api.players()).then(setPlayers, notifyError), []);
  const choices = Object.fromEntries(players.map((name) => [name, [name, t.styles[name]].filter(Boolean).join(": ")]));
  const field = (name: keyof Fixture): { value: string; onChange(value: string): void } => ({
    value: wanted[name],
    onChange: (value) => setWanted((old) => ({ ...old, [name]: value })),
  });
  const submit = (event: Event): void => {
    event.preventDefault();
    startGame(wanted);
    onClose();
  };
  return (
    <Dialog title={t.newGame} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <Select label={t.player(1)} choices={choices} {...field("first")} />
        <Select label={t.player(2)} choices={choices} {...field("second")} />
        <Select label={t.rules} choices={t.ruleSets} {...field("rules")} />
        <label class="field">
          <span>{t.seed}</span>
          <input
            inputMode="numeric"
            pattern="[0-9]{1,20}"
            required
            value={wanted.seed}
            onInput={(event) => field("seed").onChange(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="primary">
          {t.start}
        </button>
      </form>
    </Dialog>
  );
}
