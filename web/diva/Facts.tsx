import type { VNode } from "preact";

/** A name with its value. `false` leaves the fact out. */
export type Fact = [name: string, value: string | number] | false;

export function Facts({ facts }: { facts: Fact[] }): VNode {
  return (
    <dl class="facts">
      {facts
        .filter((fact) => fact !== false)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
