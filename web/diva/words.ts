import { symbols } from "./glyphs.tsx";
import type { Decision } from "./pkg/engine.js";
import { t } from "./strings.ts";

/** `m:ss.cc`, rounded down as on the command line. */
export function clock(seconds: number): string {
  const hundredths = Math.floor(Math.max(0, seconds) * 100 + 1e-6);
  const pad = (part: number): string => String(Math.floor(part)).padStart(2, "0");
  return `${Math.floor(hundredths / 6000)}:${pad((hundredths / 100) % 60)}.${pad(hundredths % 100)}`;
}

/** Such as `early 2` or `late 4 (FINE)`; empty on the beat. */
export function timingOf({ offset, window }: Decision): string {
  if (offset === 0) return "";
  return (offset < 0 ? t.early(-offset) : t.late(offset)) + (window === "cool" ? "" : ` (${window.toUpperCase()})`);
}

/** What a decision does to the holds; often empty. */
export function remarkOn({ action, held, free, max_hold }: Decision): string {
  const parts: string[] = [];
  if (held && (action === "wrong" || action === "miss")) parts.push(t.keep(symbols(held)));
  if (held && action === "wrong") parts.push(t.pressAny(symbols(free)));
  if (held && (action === "switch" || action === "let go")) parts.push(t.drop(symbols(held)));
  if (max_hold) parts.push(t.max(symbols(max_hold.buttons), max_hold.spare ?? 0));
  return parts.join(" · ");
}

/** The colour class of a decision: a mistake, a change of hands, or only a matter of timing. */
export function toneOf({ mistake, action }: Decision): "bad" | "warn" | "good" {
  if (mistake) return "bad";
  return action === "switch" || action === "let go" ? "warn" : "good";
}
