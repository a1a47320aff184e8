//! `minmaxer director`, as a user runs it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::support::{json, minmaxer, refusal, stdout};
use minmaxer_real_data::real_data;
use serde_json::Value;

const EVENTS: &str = include_str!("../../../director/samples/events.jsonl");

/// A folder whose name has a space and Japanese in it, with an adaptive config.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::Builder::new().prefix("怪盗 game").tempdir().unwrap());
        folder.write("game.toml", stdout(&["director", "config", "--policy", "adaptive"]));
        folder
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    fn arguments(&self, state: &str) -> [String; 6] {
        ["director", "run", "--config", &self.path("game.toml"), "--state", &self.path(state)].map(str::to_owned)
    }

    fn run(&self, state: &str, input: impl Into<Vec<u8>>, status: i32) -> String {
        let finished = minmaxer().args(self.arguments(state)).write_stdin(input).assert().code(status);
        String::from_utf8(finished.get_output().stdout.clone()).unwrap()
    }

    fn spawn(&self, state: &str) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_minmaxer"));
        command.args(self.arguments(state)).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
    }
}

fn keys(object: &Value) -> String {
    object.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
}

#[test]
fn restarting_after_every_line_gives_the_same_replies_and_the_same_save() {
    let folder = Folder::new();
    let steady = folder.run("steady.json", EVENTS, 0);
    assert_eq!(EVENTS.lines().map(|line| folder.run("stopped.json", line, 0)).collect::<String>(), steady);
    assert_eq!(fs::read(folder.path("steady.json")).unwrap(), fs::read(folder.path("stopped.json")).unwrap());
    assert_eq!(steady.lines().count(), EVENTS.lines().count());
}

#[test]
fn a_reply_comes_at_once_and_after_the_save() {
    let folder = Folder::new();
    let mut child = folder.spawn("save.json");
    writeln!(child.stdin.as_mut().unwrap(), r#"{{"event": "order"}}"#).unwrap();
    let reply = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(reply.contains(r#""sum":100000"#));
    assert!(folder.run("save.json", r#"{"event": "status"}"#, 0).contains(r#""orders":1"#));
}

#[test]
fn untidy_event_lines_get_the_same_replies() {
    let folder = Folder::new();
    let clean = folder.run("clean.json", EVENTS, 0);
    let utf16: Vec<_> = format!("\u{FEFF}{EVENTS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spaced = format!("\u{FEFF}{}", EVENTS.replace('\n', " \r\n\r\n\t"));
    for (index, input) in [utf16, spaced.into(), EVENTS.replace('\n', "\r").into()].into_iter().enumerate() {
        assert_eq!(folder.run(&format!("{index}.json"), input, 0), clean);
    }
}

#[test]
fn a_bad_or_endless_line_is_answered_and_the_run_goes_on() {
    let input = format!("\r\noops\r\n{}\n{{\"event\": \"status\"}}", "x".repeat(17 << 20));
    let replies = Folder::new().run("save.json", input, 2);
    let replies: Vec<Value> = replies.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((&replies[0]["line"], &replies[1]["line"], &replies[2]["ok"]), (&2.into(), &3.into(), &true.into()));
    assert!(replies[1]["error"]["message"].as_str().unwrap().contains("16 MiB"));
}

#[test]
fn a_damaged_or_newer_save_is_refused_and_left_alone() {
    let folder = Folder::new();
    for save in ["", "{\"format\": \"minmaxer-dir", r#"{"format": "minmaxer-director", "version": 3}"#] {
        let path = folder.write("save.json", save);
        assert!(refusal(&["director", "run", "--state", &path]).contains(&path));
        assert_eq!(fs::read_to_string(path).unwrap(), save);
    }
}

#[test]
fn a_bad_config_is_named_with_its_line_and_starts_no_save() {
    let folder = Folder::new();
    let config = folder.write("bad.toml", "[orders]\nnois = 1");
    let message = refusal(&["director", "run", "--config", &config, "--state", &folder.path("save.json")]);
    assert!(message.contains(&format!("{config}: line 2: `orders.nois`")), "{message}");
    assert!(!Path::new(&folder.path("save.json")).exists());
}

#[test]
#[ignore = "takes most of a minute; .ci/steps/director runs it"]
fn a_thousand_kills_never_leave_a_damaged_save() {
    let folder = Folder::new();
    let config = minmaxer_director::Config::default();
    let mut orders = 0;
    for kill in 0..1000_u64 {
        let mut child = folder.spawn("save.json");
        child.stdin.as_mut().unwrap().write_all(EVENTS.repeat(8).as_bytes()).unwrap();
        // Once the first reply is here the run is saving as fast as it can, and the kill comes within 5 ms of that.
        let mut replies = BufReader::new(child.stdout.take().unwrap());
        assert!(replies.read_line(&mut String::new()).unwrap() > 0);
        std::thread::sleep(Duration::from_micros(kill * 7919 % 5000));
        child.kill().unwrap();
        child.wait().unwrap();
        let save = fs::read_to_string(folder.path("save.json")).unwrap();
        let saved = minmaxer_director::Director::load(config.clone(), &save).unwrap().status().orders;
        assert!(saved > std::mem::replace(&mut orders, saved));
    }
}

#[test]
fn a_level_just_below_zero_is_shown_as_zero() {
    let command = ["director", "simulate", "--policy", "staircase"];
    let level = json(&[&command[..], &["--json"]].concat())["raids"][20]["level"].as_f64().unwrap();
    assert!((-0.01..0.0).contains(&level), "{level}");
    let table = stdout(&command);
    let row = table.lines().find(|row| row.trim_start().starts_with("21 ")).unwrap();
    assert!(row.contains(" 0.0 "), "{row}");
}

#[test]
fn simulate_keeps_its_fields_and_its_replay_has_every_step() {
    let folder = Folder::new();
    let command = ["director", "simulate", "--persona", "farmer", "--seed", "4", "--json"];
    let campaign = json(&command);
    assert_eq!(json(&[&command[..], &["--replay", &folder.path("replay.jsonl")]].concat()), campaign);
    assert_eq!(
        (keys(&campaign).as_str(), &campaign["policy"]),
        ("persona policy seed raids orders metrics", &"adaptive".into())
    );
    assert_eq!(
        keys(&campaign["raids"][0]),
        "location level outcome alarm takings seconds ending base_level vigilance patrols"
    );
    assert_eq!(keys(&campaign["orders"][0]), "sum met stock rank");
    assert_eq!(keys(&campaign["metrics"]), "escape_rate flow_share reversals stock_cover takings level orders_met");

    let replay = fs::read_to_string(folder.path("replay.jsonl")).unwrap();
    let seconds: f64 = campaign["raids"].as_array().unwrap().iter().map(|raid| raid["seconds"].as_f64().unwrap()).sum();
    assert_eq!(replay.lines().count(), 1 + 2 * 40 + (4.0 * seconds) as usize);
    let first: Vec<Value> = replay.lines().take(3).map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((&first[0]["format"], &first[0]["version"]), (&"minmaxer-director-replay".into(), &1.into()));
    assert_eq!(
        keys(&first[1]["map"]),
        "location tiles room_at rooms exit containers routes sight_range sense_radius guards_due"
    );
    assert_eq!(
        keys(&first[2]),
        "t player guards open_doors finished dropped countdown intensity phase directive ending"
    );
}

#[test]
fn evaluate_gives_the_same_answer_on_any_number_of_threads() {
    let on = |threads| json(&["director", "evaluate", "--campaigns", "1", "--json", "--threads", threads]);
    let evaluation = on("1");
    assert_eq!(evaluation, on("3"));
    assert_eq!(
        keys(&evaluation),
        "campaigns seed target results differences worse premises goals curves game unplayed"
    );
    assert_eq!(keys(&evaluation["differences"][0]), "persona policy metric mean low high");
}

#[test]
fn evaluate_says_which_parameters_its_game_ignores() {
    let folder = Folder::new();
    let config = folder.write("own.toml", "[own_params.lives]\nvalues = [3, 3, 2, 2, 1, 1]");
    let run = minmaxer().args(["director", "evaluate", "--campaigns", "1", "--config", &config]).assert().success();
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("no effect in the simulated heist game: lives"));
}

fn assert_is_a_safe_page(page: &str, plots: usize) {
    assert_eq!(page.matches("<svg").count(), plots);
    assert!(!["<script", "<img", "<link", "src=", "href=", "NaN"].iter().any(|bad| page.contains(bad)));
}

#[test]
fn the_evaluation_page_has_its_plots_and_baselines() {
    let folder = Folder::new();
    let map = folder.write("a&b.tmj", minmaxer_director_sim::SAMPLE_LEVEL);
    let text =
        stdout(&["director", "evaluate", "--campaigns", "1", "--map", &map, "--report", &folder.path("page.html")]);
    let page = fs::read_to_string(folder.path("page.html")).unwrap();
    assert_is_a_safe_page(&page, 14);
    assert!(page.contains("a&amp;b.tmj"));
    assert!(
        [&text, &page]
            .iter()
            .all(|it| it.contains("best single level") && it.contains("no pacing") && it.contains("rasher"))
    );
}

#[test]
fn a_games_own_log_becomes_a_page_in_which_names_stay_text() {
    let folder = Folder::new();
    let config = folder.path("game.toml");
    let log = folder.path("log.jsonl");
    let events = EVENTS.replace("bank", "<script>bank").replace("vault", "\\\"><img>") + "oops";
    minmaxer().args(["director", "run", "--config", &config, "--log", &log]).write_stdin(events).assert().code(2);
    assert!(stdout(&["director", "report", &log]).contains("3 attempts, 50% won"));
    let page = fs::read_to_string(folder.path("log.html")).unwrap();
    assert_is_a_safe_page(&page, 5);
    assert!(page.contains("&lt;script&gt;bank"));
    assert!(
        refusal(&["director", "report", &folder.write("bad.jsonl", "\n{}")]).contains("bad.jsonl: line 2: `event`")
    );
}

#[test]
fn real_levels_import_start_a_raid_and_can_be_played() {
    let Some(data) = real_data("director") else { return };
    for (file, walls, rooms, links) in [
        ("ldtk/Typical_TopDown_example.ldtk", "Collisions", 19, 20),
        ("ldtk/SeparateLevelFiles.ldtk", "IntGrid", 6, 2),
        ("skyoffice/map.tmx", "collides", 5, 4),
        ("workadventure/office.tmj", "collisions", 3, 2),
    ] {
        let path = data.join(file).to_str().unwrap().to_owned();
        let mut event = json(&["director", "import", &path, "--walls", walls, "--json"]);
        assert_eq!(
            (event["rooms"].as_array().unwrap().len(), event["links"].as_array().unwrap().len()),
            (rooms, links)
        );
        event["event"] = "raid_start".into();
        event["location"] = file.into();
        event["guards"] = 2.into();
        Folder::new().run("save.json", event.to_string(), 0);
        let campaign = json(&["director", "simulate", "--map", &path, "--policy", "adaptive", "--json"]);
        assert!(campaign["raids"].as_array().unwrap().iter().all(|raid| raid["outcome"] != "aborted"));
        assert!(campaign["metrics"]["takings"].as_f64().unwrap() > 0.0);
    }
}

#[test]
fn one_new_file_under_two_names_is_not_written_twice() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("sub")).unwrap();
    let file = folder.path().join("new.json");
    let same = folder.path().join("sub/../new.json");
    for (command, flag, cause) in
        [("simulate", "--replay", "name the same file"), ("run", "--state", "name the same file")]
    {
        let message = refusal(&["director", command, flag, file.to_str().unwrap(), "--log", same.to_str().unwrap()]);
        assert!(message.contains(cause) && !file.exists(), "{message}");
    }
}

#[test]
fn a_save_and_a_log_go_on_under_their_own_config_when_it_is_forgotten() {
    let folder = Folder::new();
    let events =
        "{\"event\": \"raid_start\", \"location\": \"bridge\"}\n{\"event\": \"raid_end\", \"outcome\": \"lost\"}\n";
    let run = |flags: &[&str]| {
        minmaxer().args(["director", "run"]).args(flags).write_stdin(events).assert().success().to_string()
    };
    let [save, log] = ["save.json", "log.jsonl"].map(|name| folder.path(name));
    run(&["--preset", "missions", "--state", &save, "--log", &log]);
    assert!(run(&["--state", &save, "--log", &log]).contains("enemy_health"));
    assert!(run(&["--log", &log]).contains("enemy_health"));
    let report = json(&["director", "report", &log, "--json"]);
    let levels: Vec<_> = report["playtests"][0]["raids"]
        .as_array()
        .unwrap()
        .iter()
        .map(|raid| raid["level"].as_f64().unwrap())
        .collect();
    assert_eq!(levels, [0.0, -1.0, 0.0]);
    minmaxer().args(["director", "run"]).pipe_stdin(&log).unwrap().assert().success();
}

#[test]
fn a_second_run_on_the_same_save_is_refused() {
    let folder = Folder::new();
    let mut first = folder.spawn("save.json");
    writeln!(first.stdin.as_mut().unwrap(), r#"{{"event": "order"}}"#).unwrap();
    BufReader::new(first.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert!(refusal(&["director", "run", "--state", &folder.path("save.json")]).contains("another minmaxer process"));
    assert!(first.wait().unwrap().success());
    assert!(folder.run("save.json", r#"{"event": "status"}"#, 0).contains(r#""orders":1"#));
}

#[test]
fn every_event_is_saved_even_if_nobody_reads_the_replies() {
    let folder = Folder::new();
    folder.run("read.json", EVENTS, 0);
    let mut child = folder.spawn("unread.json");
    drop(child.stdout.take());
    child.stdin.as_mut().unwrap().write_all(EVENTS.as_bytes()).unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(fs::read(folder.path("read.json")).unwrap(), fs::read(folder.path("unread.json")).unwrap());
}

#[test]
fn a_log_is_never_fed_to_itself() {
    let folder = Folder::new();
    let log = folder.write("log.jsonl", EVENTS);
    let mut command = Command::new(env!("CARGO_BIN_EXE_minmaxer"));
    let run =
        command.args(["director", "run", "--policy", "paper", "--log", &log]).stdin(fs::File::open(&log).unwrap());
    assert_eq!(run.output().unwrap().status.code(), Some(2));
    assert_eq!(fs::read_to_string(log).unwrap(), EVENTS);
}

#[test]
fn nothing_is_logged_onto_a_file_that_is_not_a_log() {
    let folder = Folder::new();
    folder.run("save.json", EVENTS, 0);
    let utf16: Vec<_> = format!("\u{FEFF}{EVENTS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [folder.path("save.json"), folder.path("game.toml"), folder.write("utf16.jsonl", utf16)] {
        let before = fs::read(&file).unwrap();
        let flags = ["director", "run", "--preset", "heist", "--log", &file];
        let run = minmaxer().args(flags).write_stdin(EVENTS).assert().code(2);
        assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("not a log"));
        assert_eq!(fs::read(&file).unwrap(), before);
    }
}

#[test]
fn a_log_that_is_fed_in_may_have_a_byte_order_mark_and_a_newer_one_is_named() {
    let log = include_str!("../../../director/samples/log-v1.jsonl");
    let run = |log: String| minmaxer().args(["director", "run"]).write_stdin(log).output().unwrap();
    assert!(run(log.to_owned()).status.success());
    assert_eq!(run(format!("\u{FEFF}{log}")), run(log.to_owned()));
    let newer = run(log.replacen(r#""version":1"#, r#""version":9"#, 1));
    assert!(String::from_utf8_lossy(&newer.stderr).contains("line 1: the log has version 9"));
}

#[test]
fn a_log_reads_after_a_kill_and_a_full_disk() {
    let folder = Folder::new();
    let log = folder.path("log.jsonl");
    let flags = ["director", "run", "--preset", "missions", "--state", &folder.path("save.json"), "--log", &log];
    let mut child = Command::new(env!("CARGO_BIN_EXE_minmaxer"))
        .args(flags)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    writeln!(
        child.stdin.as_mut().unwrap(),
        "{{\"event\": \"raid_start\", \"location\": \"a\"}}\n{{\"event\": \"tick\", \"t\": 50}}"
    )
    .unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).lines().nth(1).unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    fs::OpenOptions::new()
        .append(true)
        .open(&log)
        .unwrap()
        .write_all(b"{\"event\": \"tick\", \"room\": \"\xE9\x87")
        .unwrap();
    let rest = "{\"event\": \"tick\", \"t\": 1}\n{\"event\": \"raid_end\", \"outcome\": \"won\"}";
    minmaxer().args(flags).write_stdin(rest).assert().success();
    assert!(stdout(&["director", "report", &log]).contains("1 attempt, 100% won"));
}

#[test]
fn a_log_with_no_win_and_no_loss_has_no_share_won() {
    let folder = Folder::new();
    let log = folder.write("log.jsonl", r#"{"event": "raid_start", "location": "bank"}"#);
    assert!(stdout(&["director", "report", &log, "--preset", "missions"]).contains("none won or lost"));
    let report = json(&["director", "report", &log, "--preset", "missions", "--json"]);
    assert_eq!(report["playtests"][0].get("escape_rate"), Some(&serde_json::Value::Null));
}

#[test]
fn survival_logs_are_reported_and_calibrated() {
    let folder = Folder::new();
    let logs = ["novice", "average", "expert", "wasteful"].map(|persona| {
        let log = folder.path(&format!("{persona}.jsonl"));
        let campaign =
            json(&["director", "simulate", "--preset", "survival", "--persona", persona, "--log", &log, "--json"]);
        assert_eq!(keys(&campaign), "persona policy seed attempts metrics");
        log
    });
    let with_logs = |command| [&["director", command][..], &logs.each_ref().map(String::as_str)].concat();
    assert!(stdout(&with_logs("report")).contains("checkpoint 40"));
    assert!(fs::read_to_string(folder.path("novice.html")).unwrap().contains("ammo left after each attempt"));
    assert!(stdout(&with_logs("calibrate")).contains("One level takes"));
    let fitted = minmaxer_director::Config::from_toml(fs::read(folder.path("calibrated.toml")).unwrap()).unwrap();
    assert_eq!((fitted.adaptive.offsets.len(), fitted.resources.len()), (40, 3));
}

/// The survival logs of two players, which have one name in two folders.
fn two_logs(folder: &Folder) -> [String; 2] {
    ["novice", "expert"].map(|persona| {
        fs::create_dir(folder.path(persona)).unwrap();
        let log = folder.path(&format!("{persona}/log.jsonl"));
        stdout(&["director", "simulate", "--preset", "survival", "--persona", persona, "--log", &log]);
        log
    })
}

#[test]
fn logs_of_one_name_are_told_apart_and_none_counts_twice() {
    let folder = Folder::new();
    let [novice, expert] = two_logs(&folder);
    assert_eq!(json(&["director", "report", &novice, "--json"])["playtests"][0]["name"], "log.jsonl");
    assert_eq!(json(&["director", "report", &novice, &expert, "--json"])["playtests"][1]["name"], expert);
    let same = folder.path("expert/../novice/log.jsonl");
    assert!(refusal(&["director", "calibrate", &novice, &same]).contains("given twice"));
}

#[test]
fn a_new_fit_replaces_the_last_one_unless_that_was_edited_or_given() {
    let folder = Folder::new();
    let [novice, expert] = two_logs(&folder);
    let fitted = folder.path("novice/calibrated.toml");
    let fit = |arguments: &[&str]| {
        minmaxer().args(["director", "calibrate"]).args(arguments).assert().success();
        fs::read_to_string(&fitted).unwrap()
    };
    let first = fit(&[&novice]);
    let second = fit(&[&novice, &expert]);
    assert_ne!(first, second);
    assert_eq!(fit(&[&novice, "--config", &fitted]), second);
    let edited = second.replace("seed = 0", "seed = 1");
    fs::write(&fitted, &edited).unwrap();
    assert_eq!(fit(&[&novice]), edited);
}
