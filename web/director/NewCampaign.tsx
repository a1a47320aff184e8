import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { notifyError } from "../shell/notices.ts";
import { Dialog } from "../shell/ui/Dialog.tsx";
import { NumberField, Segmented, Select } from "../shell/ui/fields.tsx";
import { ConfigNote, useOwnGame } from "./ConfigNote.tsx";
import { personasOf, policiesOf } from "./games.ts";
import type { GameKind, Setup } from "./pkg/engine.js";
import { MOST_SEED } from "./shelves.ts";
import { t } from "./strings.ts";

interface Props {
  game: GameKind;
  last: Setup;
  onStart(setup: Setup): Promise<void>;
  onClose(): void;
}

export function NewCampaign({ game, last, onStart, onClose }: Props): VNode {
  const [setup, setSetup] = useState(last);
  const ownGame = useOwnGame();
  const change = (part: Partial<Setup>): void => setSetup((old) => ({ ...old, ...part }));
  const submit = (event: Event): void => {
    event.preventDefault();
    onStart(setup).catch(notifyError);
    onClose();
  };
  return (
    <Dialog title={t.newCampaign} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        {setup.persona && (
          <>
            <Select
              label={t.persona}
              choices={personasOf(game)}
              value={setup.persona}
              onChange={(persona) => change({ persona })}
            />
            <p class="small muted">{t.aboutPersonas[setup.persona]}</p>
          </>
        )}
        <Segmented
          label={t.policy}
          choices={policiesOf(game)}
          value={setup.policy}
          onChange={(policy) => change({ policy })}
        />
        <p class="small muted">{t.aboutPolicies[setup.policy]}</p>
        <NumberField
          label={t.seed}
          min={0}
          max={MOST_SEED}
          value={setup.seed}
          onChange={(seed = 0) => change({ seed })}
        />
        <ConfigNote isOwn={game === ownGame} />
        {!setup.persona && <p class="small muted">{t.replacesSave}</p>}
        <button type="submit" class="primary">
          {t.start}
        </button>
      </form>
    </Dialog>
  );
}
