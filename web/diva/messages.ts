import { addCounted, addWordings, suggestion } from "../shell/wording.ts";

addCounted("diva", {
  rows: "譜面の行",
  "rows in a table": "譜面データの表の行",
  remarks: "コメント",
  decisions: "操作",
});

addWordings({
  diva_unreadable: "このファイルは読み込めません",
  diva_archive: "暗号化されたゲームのアーカイブです。お持ちのゲームから展開したフォルダを開いてください",
  diva_grade: ({ grade = "" }) => `この譜面は ${grade.toUpperCase()} です。計算できるのは HARD と EXTREME だけです`,
  diva_word: ({ word, words = "" }) => `${word} は使えない値です。使えるのは ${words.replaceAll(", ", "・")} です`,
  diva_no_notes: "譜面にノーツがありません",
  diva_early_end: "曲の終わりが最後のノーツ（{time}）より前になっています",
  diva_too_long: "譜面が 3600 秒を超えています",

  diva_row_late: "{time} の行は 3600 秒を超えています",
  diva_row_order: "{time} の行の順序が違います。前の行より後の時間にしてください",
  diva_row_targets: "{time} の行のターゲットは 1〜4 個にしてください",
  diva_row_hold: "{time} の行で、押さないボタンがホールドになっています",
  diva_row_chain: "{time} の行: チェーンにできるのはスライドだけです",
  diva_row_piece: "{time} の行: チェーンの途中は、始点か別の途中の直後に置いてください",
  diva_row_crowded: "{time} の行: ボタンのノーツが同じフレームに 2 つあります",
  diva_row_twice: "{time} の行に {button} が 2 つあります",

  diva_header: "譜面の CSV には見出しの行「{header}」が必要です",
  diva_chart_version: "バージョン {version} の譜面は読めません。minmaxer を更新してください",
  diva_two_difficulties: "前の行と難易度が違います",
  diva_above_header: "見出しの行より上にノーツがあります",
  diva_after_end: "END の行より後には何も書けません",
  diva_end_order: "END の時間が前の行より早くなっています",
  diva_end_cells: "END の行にホールドやチェーンは書けません",
  diva_column: ({ name, hint }) =>
    `${name} という列はありません${suggestion(hint)}。独自の列を足すときは time・press・hold・chain の 4 列をすべて書いてください`,
  diva_column_twice: "{name} の列が 2 つあります",
  diva_unnamed_column: "{cell} が見出しのない列にあります",
  diva_slide_held: "スライドはホールドにできません",
  diva_target_twice: "{cell} に {target} が 2 つあります",
  diva_targets: ({ cell, hint }) =>
    `${cell} は読めません。使えるのは T・S・X・O・L・R です${hint ? "。時間の小数点はピリオドにしてください" : ""}`,
  diva_time: "時間 {time} は読めません。秒か「分:秒」で書いてください",
  diva_time_hours:
    "時間 {time} に「時」があります。表計算ソフトが変換したのかもしれません。秒か「分:秒」で書いてください",
  diva_time_decimals: "時間 {time} の小数は 5 桁までにしてください",
  diva_time_late: "時間 {time} は 3600 秒を超えています",

  diva_encrypted: "このスクリプトは暗号化されています（DIVAFILE）",
  diva_short_script: "スクリプトにしては短すぎます",
  diva_f_2nd: "Project DIVA F 2nd か X のスクリプトです。採点方法が違うため計算できません",
  diva_new_classics: "家庭用のノーツと採点を使う MOD（New Classics）のスクリプトのため、計算できません",
  diva_signature:
    "先頭の値 {signature} は対応する作品のものではありません。PSP 版や初期のアーケード版か、スクリプトではないファイルです",
  diva_no_end: "スクリプトに終了の命令がありません",
  diva_opcode: "不明な命令 {opcode} があります",
  diva_cut_short: "ファイルが途中で切れているか、壊れています",
  diva_no_flying_time: "飛来時間の指定より前にターゲットがあります",
  diva_tempo: "テンポ {bpm} BPM は使えません",
  diva_target_type: "ターゲットの種類 {code} には対応していません",
  diva_not_csfm: "先頭が CSFM ではないため、この形式の譜面として読めません",
  diva_csfm_version: "バージョン {version} の形式には対応していません（1.x のみ）",
  diva_csfm_damaged: "譜面のデータが壊れています",

  diva_scatter: "ばらつきは 0〜100 ms で指定してください",
  diva_few_presses: "ばらつきを求めるには {least} 回以上の入力が必要です",
  diva_counts_fine: "FINE が多すぎます。COOL と FINE が逆になっていないか確かめてください",

  diva_sheet_version: "バージョン {version} のルート表は読めません。minmaxer を更新してください",
  diva_sheet_json: "これはルートのファイルで、ルート表ではありません",
  diva_sheet_repeat: "ノーツ {note} は {line} 行目にも書かれています",
  diva_sheet_number: "{number} がノーツ番号か時間か分かりません。「ノーツ {number}」か「分:秒」で書いてください",
  diva_sheet_frames: "早・遅には「早 2」のようにフレーム数を付けてください",
  diva_sheet_no_move: "操作が書かれていません",
  diva_sheet_twice: "同じ内容が 2 回書かれています。操作は 1 行に 1 つにしてください",
  diva_sheet_whole: "{text} は整数ではありません",
  diva_sheet_word: ({ word, hint }) =>
    `${word} は読めません${suggestion(hint)}。操作は 押す・ホールド・追加・切替・離す・WRONG・見逃す のどれかで、早・遅を付けられます。メモは # の後に書いてください`,
  diva_sheet_no_note: "ノーツ {note} はありません（全 {notes} ノーツ）",
  diva_sheet_slide: "ノーツ {note} はスライドのため、操作を指定できません",
  diva_sheet_other_note:
    "ノーツ {note} は {time} の {buttons} で、この行と合いません。別の譜面のルート表ではありませんか",
  diva_sheet_time: "{time} にノーツはありません。最も近いのは {nearest} です",
  diva_sheet_place: "どのノーツか書かれていません。時間か「ノーツ 番号」で始めてください",
  diva_sheet_order: "コンボでノーツを指定するルート表は、すべての行を曲の順に並べてください",
  diva_sheet_timing: "{cell} が「タイミング」の列にありません",
  diva_sheet_window: "そこまでずらすと {time} のノーツの判定から外れます",
  diva_sheet_too_early: "{time} のノーツは、前のノーツの判定より先には押せません",
  diva_sheet_no_hold: "{time} のノーツはホールドではありません",
  diva_sheet_held: "{time} では {buttons} を押したままのため追加できません。切替にしてください",
  diva_sheet_no_button: "{time} では WRONG に使えるボタンがありません。見逃してください",
});
