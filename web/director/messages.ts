import { addWordings } from "../shell/wording.ts";

/** The names that an engine's "did you mean" offers. */
function suggestion(hint = ""): string {
  const names = hint.match(/"[^"]*"/g);
  return names ? `（もしかして ${names.join("、")}）` : "";
}

addWordings({
  director_not_toml: "TOML として読めません",
  director_campaign_damaged: "キャンペーンのデータが壊れています",
  director_campaign_version: "キャンペーンはバージョン {found} です。読めるのはバージョン {known} です",
  director_version: "version が {found} ですが、読めるのは 1 から {known} まで（引用符なし）です",
  director_twice: "{key} が 2 回書かれています",
  director_incomplete: "{key} に必要な項目 {field} がありません",
  director_unknown_key: ({ key, hint }) => `${key} という項目はありません${suggestion(hint)}`,
  director_unknown_param: ({ key, hint }) =>
    `${key} という項目はありません。独自のパラメータは [own_params.名前] に書きます${suggestion(hint)}`,
  director_belongs_on_top: "{key} は最初の表より上に書いてください",
  director_belongs_in: "{key} は [{table}] の中に書いてください",
  director_decimal_commas:
    "{key} の小数点がコンマになっているようです。0.5 のように書くか、コンマの後に空白を入れてください",
  director_ambiguous_comma: "{text} は {fraction} とも {thousands} とも読めます。どちらかで書いてください",
  director_six_values: "{key} にはレベル 0〜5 の 6 個の値が必要です（今は {count} 個）",
  director_out_of_order: "{lower}（{low}）は {upper}（{high}）以下にしてください",
  director_finite: "{key} は有限の数にしてください",
  director_one_of: "{key} は {names} のどれかにしてください（今は {found}）",
  director_table: "{key} は表にしてください（今は {found}）",
  director_list: "{key} は角かっこで囲んだリストにしてください（今は {found}）",
  director_switch: "{key} は true か false にしてください（今は {found}）",
  director_name: "{key} は引用符で囲んだ名前にしてください（今は {found}）",
  director_whole_between: "{key} は {low}〜{high} の整数にしてください（今は {found}）",
  director_whole_from: "{key} は {low} 以上の整数にしてください（今は {found}）",
  director_between: "{key} は {low}〜{high} にしてください（今は {found}）",
  director_from: "{key} は {low} 以上にしてください（今は {found}）",
  director_number: "{key} は数にしてください（今は {found}）",
  director_number_or_switch: "{key} は数か true か false にしてください（今は {found}）",
  director_name_taken: "{key} は組み込みのものと同じ名前です",
  director_no_ranks: "{key} には 1 個以上の値が必要です",
  director_restores: "{key} には別の資源の名前を書いてください",
  director_mixed: "{key} の値は、数だけか、true と false だけにしてください",
  director_not_whole: "{key} の値は整数にしてください（今は {number}）",
  director_unplayable: "模擬ゲームには heist_params = true か、次のどれかのパラメータが必要です: {names}",
  director_too_many_guards: "模擬ゲームでは params.extra_attempts は {most} までです",
  director_not_heist: "この設定はサバイバル用で、潜入には使えません",
});
