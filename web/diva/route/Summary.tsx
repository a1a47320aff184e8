import { BadgeCheck } from "lucide-preact";
import type { VNode } from "preact";
import { grouped, signed } from "../../shell/numbers.ts";
import { type Fact, Facts } from "../Facts.tsx";
import { t } from "../strings.ts";
import type { Answer } from "../useRoutes.ts";
import { meanOf, percent } from "../words.ts";

function humanFacts({ study, best }: Answer): Fact[] {
  return [
    [t.overPlain, signed(meanOf(study) - meanOf(study.plain))],
    study !== best && [t.againstPlan, signed(meanOf(study) - meanOf(best))],
    [t.clears, percent(study.clear_rate)],
    [t.goodDay, grouped(study.good_score)],
    best.ceiling !== null && [t.ceiling, grouped(best.ceiling)],
    [t.toRemember, study.passages.reduce((sum, { effort }) => sum + effort, 0)],
  ];
}

function exactFacts({ study, best }: Answer): Fact[] {
  const { score, safe_score, attainment, mistakes, min_life } = study.replay.tally;
  const [casual = 0, perfect = 0] = best.plainer ?? [];
  return [
    [t.overCasual, signed(score - casual)],
    study === best
      ? [t.overPerfect, signed(score - perfect)]
      : [t.againstBest, signed(score - best.replay.tally.score)],
    [t.attainment, `${attainment.toFixed(2)}%`],
    [t.mistakes, mistakes],
    [t.minLife, min_life],
    safe_score !== score && [t.safeScore, grouped(safe_score)],
  ];
}

export function Summary({ answer, choice }: { answer: Answer; choice: VNode }): VNode {
  const { request, study, best, human } = answer;
  const isExact = request.hands === "perfect";
  const { score, cleared } = study.replay.tally;
  const name = isExact ? t.score : t.meanScore;
  return (
    <div class="card summary">
      <div>
        <p>
          <span class="small muted">{name}</span>
          <output class="score" aria-label={name}>
            {grouped(isExact ? score : meanOf(study))}
          </output>
        </p>
        {isExact && study === best && (
          <span class={study.optimal ? "badge good" : "badge warn"}>
            {study.optimal && <BadgeCheck size={14} />}
            {study.optimal ? t.proved : t.notProved}
          </span>
        )}
        {!cleared && <span class="badge bad">{t.notCleared}</span>}
        <div class="grow">{choice}</div>
      </div>
      <Facts facts={isExact ? exactFacts(answer) : humanFacts(answer)} />
      <p class="small muted">
        {isExact ? t.inHumanHands(human.scatter, grouped(meanOf(human)), percent(1 - human.clear_rate)) : t.isAModel}
      </p>
    </div>
  );
}
