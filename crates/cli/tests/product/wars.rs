//! `minmaxer wars`, as a user runs it.

use std::fs;

use crate::support::{self, refusal, stdout};
use serde_json::{Value, json};

fn keys(object: &Value) -> Vec<&str> {
    object.as_object().unwrap().keys().map(String::as_str).collect()
}

fn run(line: &str) -> Value {
    support::json(&["wars"].into_iter().chain(line.split(' ')).chain(["--json"]).collect::<Vec<_>>())
}

#[test]
fn the_bot_beats_the_tornado_from_both_sides_under_all_rules() {
    for rules in ["round1", "round2", "final"] {
        let standings = run(&format!("tournament bot tornado --games 2 --rules {rules}"));
        assert_eq!((&standings["players"][0]["wins"], &standings["rules"]), (&json!(2), &json!(rules)));
        assert_eq!(keys(&standings), ["rules", "games", "players", "results", "sprt", "scenario", "played", "reused"]);
        let fields =
            "name games wins draws losses crashes max_cpu_seconds elo elo_low elo_high elo_low_open elo_high_open";
        assert_eq!(keys(&standings["players"][0]).join(" "), fields);
        assert_eq!(keys(&standings["results"][0]), ["players", "seed", "scores", "winner", "crashed"]);
    }
}

#[test]
fn a_clean_sweep_leaves_one_end_of_each_interval_open_and_a_draw_leaves_none() {
    let table = |players: &str, ticks| stdout(&words(&format!("wars tournament {players} --games 1 --ticks {ticks}")));
    let sweep = table("bot idle", 20_000);
    assert!(sweep.starts_with("1 game ("), "{sweep}");
    let rows: Vec<_> = sweep.lines().filter(|line| line.contains('%')).skip(1).collect();
    assert!(rows[0].contains(" or more)") && rows[1].contains(" or less)") && sweep.contains("no point"), "{sweep}");
    let draw = table("idle idle", 1);
    assert!(draw.contains("+0 (-") && !draw.contains(" or ") && !draw.contains("no point"), "{draw}");
}

#[test]
fn the_bot_plays_the_same_game_over_a_socket_and_its_replay_tells_all() {
    let folder = tempfile::tempdir().unwrap();
    let [inside, outside] =
        ["一 局.mmwars", "b.mmwars"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let client = format!("exec:'{}' wars connect", env!("CARGO_BIN_EXE_minmaxer"));
    let play = |player: &str, replay: &str| {
        support::json(&["wars", "match", "rush", player, "--ticks", "2500", "--replay", replay, "--explain", "--json"])
    };
    let (first, second) = (play("bot", &inside), play(&client, &outside));
    assert_eq!(keys(&first).join(" "), "rules seed ticks scores winner end players engine_seconds scenario checksum");
    let fields = "name score cpu_seconds crashed crash_tick crash_reason crash_detail vehicles facilities actions ignored_actions ignored last_output bad_drawings";
    assert_eq!(keys(&second["players"][1]).join(" "), fields);
    assert!(second["players"][1]["cpu_seconds"].as_f64().unwrap() > 0.0);
    let [again, other] = [&inside, &outside].map(|path| support::json(&["wars", "replay", path, "--json"]));
    assert_eq!((&again["scores"], &again["checksum"]), (&first["scores"], &other["checksum"]));

    let picture = stdout(&["wars", "render", &inside, "--tick", "900"]);
    assert!(picture.starts_with("<svg") && picture.contains("tick 900") && picture.contains(": capture"));
    assert!(stdout(&["wars", "render", &outside]).contains("exec:&#x27;"));
    assert!(stdout(&["wars", "explain", &outside, "--side", "2", "--tick", "300"]).contains("carry on"));
    assert!(refusal(&["wars", "explain", &inside, "--side", "1", "--tick", "300"]).contains("not played by this bot"));
    assert!(stdout(&["wars", "repeat", &inside, "--side", "1", "idle"]).contains("first differ at tick 0"));
    assert!(refusal(&["wars", "render", &inside, "--tick", "2501"]).contains("ends at 2500"));
}

#[test]
fn a_retired_weight_is_dropped_with_a_notice() {
    let played = support::minmaxer().args(["wars", "match", "bot:pickets=2", "idle", "--ticks", "1"]).output().unwrap();
    assert!(played.status.success() && String::from_utf8_lossy(&played.stderr).contains("dropped: pickets"));
}

#[test]
fn a_killed_tournament_resumes_and_loses_no_finished_game() {
    let folder = tempfile::tempdir().unwrap();
    let line = "wars tournament rush tornado --games 12 --ticks 1200 --threads 2 --json";
    let arguments: Vec<&str> = line.split(' ').chain(["--out", folder.path().to_str().unwrap()]).collect();
    let finished = || {
        let text = fs::read_to_string(folder.path().join("games.jsonl")).unwrap_or_default();
        text[..text.rfind('\n').map_or(0, |end| end + 1)].to_owned()
    };
    let mut child = std::process::Command::new(env!("CARGO_BIN_EXE_minmaxer")).args(&arguments).spawn().unwrap();
    while finished().lines().count() < 2 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let kept = finished();
    assert!((2..12).contains(&kept.lines().count()));
    assert_eq!(support::json(&arguments)["results"], support::json(&arguments[..arguments.len() - 2])["results"]);
    assert!(finished().starts_with(&kept) && finished().lines().count() == 12);
}

#[test]
fn an_official_record_is_checked() {
    let Some(path) = minmaxer_real_data::real_data("codewars/melee-d.jsonl.gz") else { return };
    let expected = json!({"ok": true, "ticks": 1165, "scores": [54, 126], "positions_checked": 148, "positions_exact": 148,
        "shots": 805, "repairs": 2228, "deaths": 180, "mismatches": 0, "first_mismatch": null});
    assert_eq!(support::json(&["wars", "check", path.to_str().unwrap(), "--json"]), expected);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (line, cause) in [
        ("match bot tornadoe", "did you mean \"tornado\"?"),
        ("match bot: idle", "must follow `bot:`"),
        ("match bot:caution＝９ idle", "must be from 0 to 5"),
        ("tune --out unused --only Caution,effort", "effort is a switch or a budget"),
        ("match bot exec:", "a command must follow"),
        ("match bot:nowhere.toml idle", "nowhere.toml: no such file"),
        ("match bot:caution=-1 idle", "must be from 0 to 5"),
        ("match bot idle --replay nowhere/game", "its folder does not exist"),
        ("match bot idle --scenario duel", "skirmish, midgame and whole"),
        ("match bot idle --rules round3", "round1, round2 and final"),
        ("replay Cargo.toml", "Cargo.toml: byte 0: this is not a replay"),
        ("check Cargo.toml", "Cargo.toml: line 1"),
        ("tournament bot", "needs two players"),
        ("tournament bot idle rush --sprt 0,10", "for two players"),
        ("tournament bot idle --games 4000000000", "too many games"),
        ("tournament bot exec:./no-such-bot", "cannot start ./no-such-bot"),
        ("tune --out unused --only cation", "did you mean \"caution\""),
    ] {
        let message = refusal(&["wars"].into_iter().chain(line.split(' ')).collect::<Vec<_>>());
        assert!(message.contains(cause), "{line}: {message}");
    }
}

#[test]
fn a_server_that_hangs_up_is_status_1() {
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port().to_string();
    std::thread::spawn(move || drop(server.accept()));
    support::minmaxer().args(["wars", "connect", "127.0.0.1", &port, "0000000000000000"]).assert().code(1);
}

/// Runs `minmaxer wars` in a folder, and returns its status and all that it printed.
fn run_in(folder: &std::path::Path, arguments: &[&str]) -> (i32, String) {
    let output = support::minmaxer().current_dir(folder).arg("wars").args(arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

const SHORT_TUNING: &str =
    "tune --out tu --against rush --positions skirmish --ticks 2 --population 4 --games 1 --check-games 2";

#[test]
fn no_command_overwrites_one_of_its_inputs() {
    let folder = tempfile::tempdir().unwrap();
    let inputs = ["w.toml", "tu/weights.toml", "g.drawings", "logs/player1.txt", "bot.sh"];
    for input in inputs {
        fs::create_dir_all(folder.path().join(input).parent().unwrap()).unwrap();
        fs::write(folder.path().join(input), "caution = 2\n").unwrap();
    }
    assert_eq!(run_in(folder.path(), &words("match idle idle --ticks 1 --replay r")).0, 0);
    for arguments in [
        words("match bot:w.toml idle --replay ./w.toml"),
        words("match bot:g.drawings idle --replay g"),
        words("match bot:logs/player1.txt idle --bot-output logs"),
        vec!["match", "exec:sh bot.sh", "idle", "--replay", "bot.sh"],
        [words(SHORT_TUNING), words("--start bot:tu/weights.toml")].concat(),
        [words(SHORT_TUNING), words("--against bot:tu/weights.toml")].concat(),
        words("render r --output r"),
        words("export r --output r"),
    ] {
        let (status, message) = run_in(folder.path(), &arguments);
        assert!(status == 2 && message.contains("is an input"), "{arguments:?}: {message}");
    }
    assert!(inputs.iter().all(|input| fs::read(folder.path().join(input)).unwrap() == b"caution = 2\n"));
}

#[test]
fn tuning_replaces_its_own_result_but_no_edit_and_recommends_only_what_is_better() {
    let folder = tempfile::tempdir().unwrap();
    let tune = |generations| run_in(folder.path(), &[words(SHORT_TUNING), vec!["--generations", generations]].concat());
    let result = folder.path().join("tu/weights.toml");
    let (status, text) = tune("1");
    assert!(status == 0 && text.contains("not shown to differ") && !text.contains("Play it"), "{text}");
    let first = fs::read_to_string(&result).unwrap();
    assert!(tune("2").1.contains("6 played now, 6 reused"));
    let edited = fs::read_to_string(&result).unwrap() + "# mine\n";
    assert!(!edited.starts_with(&first));
    fs::write(&result, &edited).unwrap();
    assert!(tune("3").1.contains("weights-2.toml"));
    assert_eq!(fs::read_to_string(&result).unwrap(), edited);
}

#[cfg(target_os = "linux")]
#[test]
fn a_result_is_printed_though_its_replay_cannot_be_written() {
    let (status, text) = run_in(".".as_ref(), &words("match idle idle --ticks 1 --replay /dev/full"));
    assert!(status == 1 && text.contains("A draw") && text.contains("/dev/full"), "{text}");
}

#[test]
fn a_scenario_is_played_saved_explained_and_exported() {
    let folder = tempfile::tempdir().unwrap();
    let wars = |line| run_in(folder.path(), &words(line)).1;
    fs::write(folder.path().join("w.toml"), "effort = 0.2\ncaution = 3").unwrap();
    let result: Value =
        serde_json::from_str(&wars("match rush bot:w.toml --scenario skirmish --replay g --json")).unwrap();
    let again: Value = serde_json::from_str(&wars("replay g --json")).unwrap();
    assert_eq!((&again["checksum"], &again["scenario"]), (&result["checksum"], &json!("skirmish")));
    assert!(result["ticks"].as_u64().unwrap() <= 1200);
    fs::remove_file(folder.path().join("w.toml")).unwrap();
    assert!(wars("explain g --side 2 --tick 200").contains("carry on"));
    let table = wars("export g");
    assert!(table.starts_with("tick,player,score,vehicles,") && table.lines().nth(1).unwrap().contains(",select,"));
    assert!(table.lines().last().unwrap().starts_with(&format!("{},1,{},", result["ticks"], result["scores"][1])));
    assert!(wars("export g --vehicles").starts_with("tick,player,id,kind,x,y,"));
    assert!(wars("tournament rush idle --scenario midgame --ticks 5 --games 2").contains("2 played now, 0 reused"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_bot_writer_is_told_what_went_wrong() {
    let folder = tempfile::tempdir().unwrap();
    // It greets, assigns to group 0, draws badly, and fails.
    let script = r"exec 3<>/dev/tcp/$1/$2; printf '\2\20\0\0\0%s\4\3\0\0\0\7\1\4' $3 >&3; head -c 101 /dev/zero >&3
        echo draw 0 plan circle 1 2; head -c 1 <&3 >/dev/null; timeout 0.5 cat <&3 >/dev/null; echo KeyError >&2; exit 1";
    fs::write(folder.path().join("bot.sh"), script).unwrap();
    let (_, text) = run_in(folder.path(), &["match", "exec:bash bot.sh", "idle", "--ticks", "5"]);
    for part in ["ignored at tick 0: the group is not", "a number is missing", "crashed at tick 1", "  KeyError"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn connect_says_what_it_is_waiting_for_when_a_server_is_silent() {
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port().to_string();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_minmaxer"));
    command.args(["wars", "connect", "127.0.0.1", &port, "0000000000000000"]).stderr(std::process::Stdio::piped());
    let mut child = command.spawn().unwrap();
    // The server hangs up in the end, so that a silent client fails this test rather than hanging it.
    std::thread::spawn(move || (server.accept(), std::thread::sleep(std::time::Duration::from_secs(60))));
    let line = std::io::BufRead::lines(std::io::BufReader::new(child.stderr.take().unwrap())).next();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(line.unwrap().unwrap().starts_with(&format!("Waiting for 127.0.0.1:{port} to start the game")));
}

fn write_files(folder: &std::path::Path, files: &[&str], content: &str) {
    for file in files {
        fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
        fs::write(folder.join(file), content).unwrap();
    }
}

fn brief_tournament(folder: &std::path::Path, player: &str) -> (i32, String) {
    run_in(folder, &[vec!["tournament", player], words("idle --games 1 --ticks 1 --out league")].concat())
}

#[cfg(unix)]
#[test]
fn games_are_not_reused_once_a_part_that_the_command_does_not_name_has_changed() {
    for (player, entry, part, unrelated) in [
        ("exec:true Runner", "Runner.class", "MyStrategy.class", "MyStrategy.java"),
        ("exec:true out/Bot.dll", "out/Bot.dll", "out/Strategy.dll", "other/Strategy.dll"),
        ("exec:true main.go", "main.go", "strategy/plan.go", "plot.py"),
        ("exec:./cargo run --release --", "Cargo.toml", "src/plan.rs", "target/made.rs"),
        ("exec:./cargo run --manifest-path=.bot/Cargo.toml", ".bot/Cargo.toml", ".bot/src/plan.rs", "plot.py"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink("/bin/sh", folder.path().join("cargo")).unwrap();
        write_files(folder.path(), &[entry, part, unrelated], "first");
        assert_eq!(brief_tournament(folder.path(), player).0, 0, "{player}");
        write_files(folder.path(), &[unrelated], "second");
        assert!(brief_tournament(folder.path(), player).1.contains("1 reused"), "{player}");
        write_files(folder.path(), &[part], "second");
        let (status, text) = brief_tournament(folder.path(), player);
        assert!(status == 2 && text.contains(&format!("{part} differs")), "{player}: {text}");
    }
}

#[cfg(unix)]
#[test]
fn games_are_not_reused_once_the_script_that_a_package_starts_has_changed() {
    for (player, package) in [("exec:./npm start", "."), ("exec:./npm --prefix .bot run play", ".bot")] {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink("/bin/sh", folder.path().join("npm")).unwrap();
        let root = folder.path().join(package);
        write_files(&root, &["package.json"], r#"{"scripts": {"start": "node lib/main.js", "play": "npm start"}}"#);
        write_files(&root, &["lib/main.js"], r#"require("./plan")"#);
        write_files(&root, &["lib/plan.js"], "first");
        assert_eq!(brief_tournament(folder.path(), player).0, 0, "{player}");
        write_files(&root, &["plot.py"], "second");
        assert!(brief_tournament(folder.path(), player).1.contains("1 reused"), "{player}");
        write_files(&root, &["lib/plan.js"], "second");
        let (status, text) = brief_tournament(folder.path(), player);
        assert!(status == 2 && text.contains("plan.js differs"), "{player}: {text}");
    }
}

#[cfg(unix)]
#[test]
fn games_are_not_reused_once_the_image_of_a_container_has_changed() {
    // The stand-in keeps each image's id in a file of the image's name.
    let tool = r#"case "$*" in "image inspect --format {{.Id}} "*) cat ".images/$5" ;; esac"#;
    for player in ["exec:sh docker run --cpus 1 --network host my-bot", "exec:sh docker container run my-bot"] {
        let folder = tempfile::tempdir().unwrap();
        write_files(folder.path(), &["docker"], tool);
        write_files(folder.path(), &[".images/my-bot", ".images/1", ".images/other"], "sha256:1");
        assert_eq!(brief_tournament(folder.path(), player).0, 0, "{player}");
        write_files(folder.path(), &[".images/1", ".images/other"], "sha256:2");
        assert!(brief_tournament(folder.path(), player).1.contains("1 reused"), "{player}");
        write_files(folder.path(), &[".images/my-bot"], "sha256:2");
        let (status, text) = brief_tournament(folder.path(), player);
        assert!(status == 2 && text.contains("the image my-bot differs"), "{player}: {text}");
    }

    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), &["docker"], tool);
    assert_eq!(brief_tournament(folder.path(), "exec:sh docker run unbuilt").0, 0);
    write_files(folder.path(), &[".images/unbuilt"], "sha256:1");
    let (status, text) = brief_tournament(folder.path(), "exec:sh docker run unbuilt");
    assert!(status == 2 && text.contains("the image unbuilt differs"), "{text}");
}

#[cfg(unix)]
#[test]
fn games_that_were_played_while_the_bot_was_missing_are_not_reused() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(brief_tournament(folder.path(), "exec:sh bot.sh").0, 0);
    write_files(folder.path(), &["bot.sh"], "exit 0");
    let (status, text) = brief_tournament(folder.path(), "exec:sh bot.sh");
    assert!(status == 2 && text.contains("bot.sh differs"), "{text}");
}

#[test]
fn an_edited_weights_file_is_named_as_the_reason_why_a_folder_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), &["w.toml"], "caution = 1");
    assert_eq!(brief_tournament(folder.path(), "bot:w.toml").0, 0);
    write_files(folder.path(), &["w.toml"], "caution = 2");
    let (status, text) = brief_tournament(folder.path(), "bot:w.toml");
    assert!(status == 2 && text.contains("\"bot:w.toml\" has changed") && text.contains("a weight differs"), "{text}");
}

#[cfg(unix)]
#[test]
fn every_command_that_plays_a_bot_says_once_why_it_crashed() {
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), &["bot.sh"], "echo ImportError >&2; exit 3");
    assert_eq!(run_in(folder.path(), &words("match idle idle --ticks 5 --replay g")).0, 0);
    let tournament = "tournament idle --games 2 --ticks 1 --out league";
    let tuning = format!("{SHORT_TUNING} --generations 2 --against");
    // The second tournament reuses the games of the first.
    for line in [tournament, tournament, &tuning, "repeat g --side 1"] {
        let (status, text) = run_in(folder.path(), &[words(line), vec!["exec:sh bot.sh"]].concat());
        assert!(status == 0 && text.contains("without connecting (exit status: 3)"), "{line}: {text}");
        assert_eq!(text.matches("\n  ImportError").count(), 1, "{line}: {text}");
        assert!(!text.contains("the recorded ones"), "{text}");
    }
}

#[test]
fn a_tournament_says_when_reused_games_have_no_replays() {
    let folder = tempfile::tempdir().unwrap();
    let wars = |line| run_in(folder.path(), &[words("tournament idle idle --ticks 1"), words(line)].concat()).1;
    wars("--out a --games 2");
    assert!(wars("--out a --games 3 --replays late").contains("2 of the replays will be missing"));
    wars("--out b --games 2 --replays early");
    assert!(!wars("--out b --games 3 --replays early").contains("missing"));
}

#[cfg(unix)]
#[test]
fn a_replay_may_be_replaced_though_its_name_is_a_word_of_the_bots_script() {
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), &["bot.sh"], "# Plays a game.");
    for _ in 0..2 {
        let (status, text) = run_in(folder.path(), &["match", "exec:sh bot.sh", "idle", "--ticks=1", "--replay=game"]);
        assert_eq!(status, 0, "{text}");
    }
}
