//! The paths that people give: with spaces and Japanese in them, or naming an input as the output.

use std::fs;
use std::process::Output;

use tempfile::TempDir;

use crate::support::{json, minmaxer, stdout};

fn run(home: &TempDir, line: &str) -> Output {
    minmaxer().current_dir(home).args(line.split(' ')).output().unwrap()
}

#[track_caller]
fn assert_refused(home: &TempDir, line: &str, named: &str) {
    let output = run(home, line);
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && message.contains(named), "{line}: {message}");
}

fn samples_and_a_replay() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    run(&home, "demo --write .");
    run(&home, "wars match idle idle --ticks 1 --replay game.mmwars");
    home
}

#[test]
fn every_engine_reads_from_a_path_with_spaces_and_japanese() {
    let home = tempfile::tempdir().unwrap();
    let [plain, odd] = ["plain", "マイ ドキュメント\u{3000}表, (1)"].map(|name| {
        let folder = home.path().join(name).to_str().unwrap().to_owned();
        stdout(&["demo", "--write", &folder]);
        fs::write(format!("{folder}/weights.toml"), "caution = 2").unwrap();
        folder
    });
    for (command, field) in [
        ("diva solve @/diva/paper-lanterns.csv", "route"),
        ("armor search --data @/armor/game --charms @/armor/charms.txt --skill Lure", "sets"),
        ("wars match bot:@/weights.toml rush --ticks 50 --replay @/game.mmwars", "ticks"),
        ("wars replay @/game.mmwars", "checksum"),
        ("director simulate --config @/director/heist.toml --map @/director/museum.tmj", "raids"),
    ] {
        let answer = |folder: &str| {
            let words: Vec<String> =
                command.split(' ').chain(["--json"]).map(|word| word.replace('@', folder)).collect();
            json(&words.iter().map(String::as_str).collect::<Vec<_>>()).get(field).expect(command).clone()
        };
        assert_eq!(answer(&odd), answer(&plain), "{command}");
    }
}

#[test]
fn no_command_writes_over_its_own_input() {
    let home = samples_and_a_replay();
    for (command, input) in [
        ("diva solve @ --svg ./@", "diva/paper-lanterns.csv"),
        ("diva solve diva --output ./@", "diva/paper-lanterns.csv"),
        ("wars render @ --output ./@", "game.mmwars"),
        ("director run --config @ --log ./@", "director/heist.toml"),
        ("director report @ --report ./@", "director/playtest.jsonl"),
        ("director simulate --config @ --log ./@", "director/heist.toml"),
        ("director simulate --map @ --replay ./@", "director/museum.tmj"),
        ("director evaluate --campaigns 1 --config @ --report ./@", "director/heist.toml"),
    ] {
        let before = fs::read(home.path().join(input)).unwrap();
        assert_refused(&home, &command.replace('@', input), "this is an input");
        assert_eq!(fs::read(home.path().join(input)).unwrap(), before, "{command}");
    }
}

#[test]
fn an_output_that_cannot_be_written_is_bad_input_to_every_command() {
    let home = samples_and_a_replay();
    for command in [
        "diva solve diva/paper-lanterns.csv --svg",
        "diva convert diva/paper-lanterns.csv --output",
        "wars match idle idle --ticks 1 --replay",
        "wars render game.mmwars --output",
        "wars export game.mmwars --output",
        "director run --log",
        "director report director/playtest.jsonl --report",
        "director calibrate director/playtest.jsonl --output",
        "director simulate --log",
        "director evaluate --campaigns 1 --report",
    ] {
        for path in ["armor", "missing/out"] {
            assert_refused(&home, &format!("{command} {path}"), path);
        }
    }
}

#[test]
fn a_folder_that_cannot_be_made_is_bad_input_to_every_command() {
    let home = samples_and_a_replay();
    for command in [
        "demo --write",
        "man",
        "wars match idle idle --ticks 1 --bot-output",
        "wars tournament idle rush --games 2 --out",
        "wars tune --out",
    ] {
        assert_refused(&home, &format!("{command} game.mmwars/out"), "game.mmwars/out");
    }
}

#[test]
fn a_file_that_cannot_be_written_is_named_though_the_command_chose_the_name() {
    let home = samples_and_a_replay();
    for (command, file) in
        [("man .", "minmaxer-diva.1"), ("director report director/playtest.jsonl", "director/playtest.html")]
    {
        fs::create_dir(home.path().join(file)).unwrap();
        assert_refused(&home, command, file);
    }
}

#[test]
fn the_samples_never_replace_an_edited_file() {
    let home = tempfile::tempdir().unwrap();
    let write = || minmaxer().args(["demo", "--write"]).arg(home.path()).assert().success().get_output().clone();
    let [edited, deleted] = ["diva/paper-lanterns.csv", "armor/charms.txt"].map(|name| home.path().join(name));
    write();
    fs::write(&edited, "mine").unwrap();
    fs::remove_file(&deleted).unwrap();
    let warnings = String::from_utf8(write().stderr).unwrap();
    assert!(warnings.lines().count() == 1 && warnings.contains("paper-lanterns.csv differs"), "{warnings}");
    assert_eq!((fs::read_to_string(edited).unwrap().as_str(), deleted.exists()), ("mine", true));
}
