import type { VNode } from "preact";
import { t } from "../strings.ts";

interface Props {
  name: string;
  detail?: string;
  /** The figure between the buttons. */
  value: string | number;
  /** A step that is missing cannot be taken. */
  onLess?(): void;
  onMore?(): void;
  onRemove(): void;
}

/** A name with a figure that goes up and down. */
export function Stepper({ name, detail, value, onLess, onMore, onRemove }: Props): VNode {
  return (
    <li class="stepper">
      <b class="grow">
        {name} <small>{detail}</small>
      </b>
      <button type="button" data-repeats aria-label={t.less(name)} disabled={!onLess} onClick={onLess}>
        −
      </button>
      <span class="figure">{value}</span>
      <button type="button" data-repeats aria-label={t.raise(name)} disabled={!onMore} onClick={onMore}>
        +
      </button>
      <button type="button" class="quiet" aria-label={t.remove(name)} onClick={onRemove}>
        ×
      </button>
    </li>
  );
}
