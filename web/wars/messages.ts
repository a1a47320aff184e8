import { addWordings } from "../shell/wording.ts";

addWordings({
  wars_no_replay: "リプレイのファイルではありません",
  wars_damaged: "リプレイが壊れているか、途中で切れています",
  wars_newer: "このリプレイはバージョン {version} ですが、読めるのは {newest} までです",
  wars_checksum: "{ticks} ティック後の状態が、記録されたチェックサムと一致しません",
  wars_no_drawings: "描画のファイルではありません",
  wars_bad_shape: "この行は図形として読めません",
  wars_too_many_shapes: "描画は各陣営 {most} レイヤー、32 メガバイトまでです",
  wars_other_game: "この描画は別の対戦のものです",
  wars_unknown_game: "どの対戦の描画か分かりません。同じ名前のリプレイと一緒に開いてください",
  wars_bad_rules: "そのようなルールはありません。「新規対戦」から選んでください",
  wars_bad_player: "そのようなプレイヤーはいません。「新規対戦」から選んでください",
  wars_bad_seed: "シードは 2 の 64 乗未満の整数にしてください",
});
