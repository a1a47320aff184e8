import type { ComponentChildren, VNode } from "preact";
import "../styles/table.css";

interface TableProps {
  label: string;
  /** A heading that starts with `>` marks a column of numbers. */
  head: string[];
  rows: ComponentChildren[][];
}

/** A compact table that scrolls within itself. */
export function Table({ label, head, rows }: TableProps): VNode {
  const align = (column: number): string | undefined => (head[column]?.startsWith(">") ? "number" : undefined);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="scrolls" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {head.map((text, column) => (
              <th key={column} class={align(column)}>
                {text.replace(/^>/, "")}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column} class={align(column)}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
