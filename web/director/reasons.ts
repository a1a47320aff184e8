import { short } from "../shell/numbers.ts";
import type { Why } from "./pkg/engine.js";

/** Reads one of a reason's values: as a short number, or as a percentage. */
type Read = (name: string) => string;

const RESOURCES: Record<string, string> = { health: "体力", ammo: "弾薬", healing: "回復薬" };

/** The director words its reasons in English. These say the same from the values that come with each rule. */
const JAPANESE: Record<string, (value: Read, percent: Read, why: Why) => string> = {
  vigilance: (value) => `この場所の警戒度は ${value("vigilance")} です。`,
  "level.played": (value, percent, { values: { heat, heat_surcharge } }) =>
    `基準レベル ${value("base_level")} にこの場所の難しさ${Number(heat) * Number(heat_surcharge) > 0 ? "と警戒度" : ""}を加えて、レベルは ${value("level")}、予想勝率は ${percent("chance")} です。`,
  "level.staircase": (value) => `階段方式で、レベルを ${value("before")} から ${value("base_level")} にします。`,
  "level.live": (value, percent) =>
    `体力 ${percent("health")} の状態が続いたため、レベルを ${value("before")} から ${value("level")} にします。`,
  "level.kept": (value) => `挑戦中に動いたレベル ${value("shift")} のうち、${value("kept")} を引き継ぎます。`,
  "place.relief": (value) =>
    `${value("losses")} 回続けて失敗したため、この場所だけレベルを ${value("relief")} 下げます。`,
  "skill.grade": (_, percent) =>
    `残りの体力または進んだ距離は ${percent("grade")} で、普段は ${percent("usual")} です。`,
  "skill.payback": (value) => `勝ち数と目標との差は ${value("surplus")} です。`,
  "skill.surprise": () => "予想外の失敗が続いたため、腕前の推定を大きく下げます。",
  "skill.shortage": (value) => `弾切れだったため、この失敗は重み ${value("weight")} で数えます。`,
  "supply.give": (value) =>
    `${RESOURCES[value("resource")] ?? value("resource")}は残り ${value("have")} で、まもなく ${value("forecast")} 使う見込みのため、${value("give")} 与えます。`,
  "supply.budget": (value) =>
    `${RESOURCES[value("resource")] ?? value("resource")}は残り ${value("have")} ですが、補給の予算が残っていません。`,
  reward: (value) => `報酬は基準レベル ${value("base_level")} に応じた倍率になります。`,
  params: (value) => `設定のレベル ${value("level")} のパラメータを使います。`,
  "rooms.matched": (value) =>
    `${value("rooms")} 部屋のうち ${value("matched")} 部屋は以前と同じ位置にあり、重みを引き継ぎます。`,
  "rooms.inferred": (value) =>
    `新しい部屋 ${value("room")} の重みを、周囲の部屋から ${value("weight")} と推定しました。`,
  "rooms.updated": () => "行動した部屋は重みが増え、それ以外の部屋は減衰します。",
  "guards.fixed": () => "この方式では、警備員は元の巡回路を歩きます。",
  "guards.adapted": (_, percent) => `通常の警備員は、それぞれ ${percent("chance")} の確率で巡回路を変えます。`,
  "guards.extra": (_, percent) => `増員の抽選は、1 回ごとに ${percent("chance")} の確率で当たります。`,
  "guards.drawn": () => "部屋の重みと、巡回されていない期間の長さに応じて、巡回先を抽選します。",
  "guards.routes": (value) =>
    `巡回路を変える警備員は、候補 ${value("candidates")} 部屋から ${value("route_rooms")} 部屋ずつ受け持ちます。`,
  "skill.weight": (value) => `今回の挑戦は、重み ${value("weight")} で腕前の推定に使います。`,
  "skill.update": (value, percent, { values }) =>
    `予想勝率 ${percent("chance")} で${Number(values.result) > Number(values.chance) ? "成功" : "失敗"}したため、腕前の推定は ${value("mean_before")} から ${value("mean")} になりました。`,
  "level.control": (value) =>
    `この腕前に合うレベルは ${value("wanted")} です。基準レベルを ${value("base_level")} にします。`,
  "order.rank": (value) => `装備によるランクは ${value("rank")} です。`,
  "order.first": () => "最初の注文は基本額です。",
  "order.by_rank": (value) => `注文の倍率は、ランク ${value("rank")} と乱数 ${value("noise")} の分だけ増えます。`,
  "order.by_means": (value) =>
    `平均の稼ぎ ${value("mean_takings")}、在庫 ${value("stock")}、前回の注文 ${value("previous")} から額を決めました。`,
};

/** A reason in Japanese, if its rule is known here. */
export function inJapanese(why: Why): string | undefined {
  const value: Read = (name) => {
    const fact = why.values[name];
    return typeof fact === "number" ? short(fact) : String(fact);
  };
  return JAPANESE[why.rule]?.(value, (name) => `${Math.round(100 * Number(why.values[name]))}%`, why);
}
