import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { notifyError } from "../shell/notices.ts";
import { Dialog } from "../shell/ui/Dialog.tsx";
import { NumberField, Segmented, Select } from "../shell/ui/fields.tsx";
import { startCampaign } from "./campaigns.ts";
import type { Setup } from "./run.ts";
import { MOST_SEED } from "./shelves.ts";
import { t } from "./strings.ts";

export function NewCampaign({ last, onClose }: { last: Setup; onClose(): void }): VNode {
  const [setup, setSetup] = useState(last);
  const change = (part: Partial<Setup>): void => setSetup((old) => ({ ...old, ...part }));
  const submit = (event: Event): void => {
    event.preventDefault();
    startCampaign(setup).catch(notifyError);
    onClose();
  };
  return (
    <Dialog title={t.newCampaign} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        {setup.persona && (
          <>
            <Select
              label={t.persona}
              choices={t.personas}
              value={setup.persona}
              onChange={(persona) => change({ persona })}
            />
            <p class="small muted">{t.aboutPersonas[setup.persona]}</p>
          </>
        )}
        <Segmented
          label={t.policy}
          choices={t.policies}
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
        {!setup.persona && <p class="small muted">{t.replacesSave}</p>}
        <button type="submit" class="primary">
          {t.start}
        </button>
      </form>
    </Dialog>
  );
}
