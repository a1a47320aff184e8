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
        assert_eq!(keys(&standings), ["rules", "games", "players", "results", "sprt"]);
        let fields = "name games wins draws losses crashes max_cpu_seconds elo elo_low elo_high";
        assert_eq!(keys(&standings["players"][0]).join(" "), fields);
        assert_eq!(keys(&standings["results"][0]), ["players", "seed", "scores", "winner", "crashed"]);
    }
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
    assert_eq!(keys(&first).join(" "), "rules seed ticks scores winner end players engine_seconds");
    let fields = "name score cpu_seconds crashed crash_tick crash_reason crash_detail vehicles facilities actions ignored_actions";
    assert_eq!(keys(&second["players"][1]).join(" "), fields);
    assert!(second["players"][1]["cpu_seconds"].as_f64().unwrap() > 0.0);
    let [again, other] = [&inside, &outside].map(|path| support::json(&["wars", "replay", path, "--json"]));
    assert_eq!((&again["scores"], &again["checksum"]), (&first["scores"], &other["checksum"]));

    let picture = stdout(&["wars", "render", &inside, "--tick", "900"]);
    assert!(picture.starts_with("<svg") && picture.contains("tick 900") && picture.contains(": capture"));
    assert!(stdout(&["wars", "render", &outside]).contains("exec:&#39;"));
    assert!(stdout(&["wars", "explain", &outside, "--side", "2", "--tick", "300"]).contains("carry on"));
    assert!(refusal(&["wars", "explain", &inside, "--side", "1", "--tick", "300"]).contains("not played by this bot"));
    assert!(stdout(&["wars", "repeat", &inside, "--side", "1", "idle"]).contains("first differ at tick 0"));
    assert!(refusal(&["wars", "render", &inside, "--tick", "2501"]).contains("ends at 2500"));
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
        ("match bot exec:", "a command must follow"),
        ("match bot:nowhere.toml idle", "nowhere.toml: no such file"),
        ("match bot:caution=-1 idle", "must be from 0 to 5"),
        ("match bot idle --replay nowhere/game", "its folder does not exist"),
        ("match bot idle --rules round3", "round1, round2 and final"),
        ("replay Cargo.toml", "Cargo.toml: byte 0: this is not a replay"),
        ("check Cargo.toml", "Cargo.toml: line 1"),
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
