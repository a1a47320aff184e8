import { clock } from "./clock.ts";
import { symbols } from "./glyphs.tsx";
import type { Decision, Forecast, RatedPassage } from "./pkg/engine.js";
import { t } from "./strings.ts";

/** Such as `early 2`; empty on the beat. */
export function offsetOf(offset: number): string {
  if (offset === 0) return "";
  return offset < 0 ? t.early(-offset) : t.late(offset);
}

/** Such as `early 2` or `late 4 (FINE)`; empty on the beat. */
export function timingOf({ offset, judgement }: Decision): string {
  const window = judgement.replace("wrong ", "");
  return offsetOf(offset) + (offset === 0 || window === "cool" ? "" : ` (${window.toUpperCase()})`);
}

/** What a decision does to the holds; often empty. */
export function remarkOn({ action, held, free, max_hold }: Decision): string {
  const parts: string[] = [];
  if (held && (action === "wrong" || action === "miss")) parts.push(t.keep(symbols(held)));
  if (held && action === "wrong") parts.push(t.pressAny(symbols(free)));
  if (held && (action === "switch" || action.startsWith("let go"))) parts.push(t.drop(symbols(held)));
  if (max_hold) parts.push(t.max(symbols(max_hold.buttons), max_hold.spare ?? 0));
  return parts.join(" · ");
}

/** The colour class of a decision: a mistake, a change of hands, or only a matter of timing. */
export function toneOf({ is_mistake, action }: Decision): "bad" | "warn" | "good" {
  if (is_mistake) return "bad";
  return action === "switch" || action === "let go" ? "warn" : "good";
}

export const spanOf = ({ from, to }: RatedPassage): string => `${clock(from).slice(0, -3)}–${clock(to).slice(0, -3)}`;

/** A chance, which shows as 0% or 100% only if it is just that. */
export function percent(chance: number): string {
  if (chance <= 0 || chance >= 1) return `${100 * chance}%`;
  return `${Math.min(Math.max(100 * chance, 0.1), 99.9).toFixed(1)}%`;
}

export function riskOf({ risk, fail_rate }: RatedPassage): string[] {
  return [risk > 0 && t.backfires(percent(risk)), fail_rate > 0 && t.failsIn(percent(fail_rate))].filter(
    (part) => part !== false,
  );
}

export const meanOf = ({ mean_score }: Forecast): number => Math.round(mean_score);
