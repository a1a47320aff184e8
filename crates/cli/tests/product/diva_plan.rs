//! `minmaxer diva plan` and `review`, as a user runs them.

use std::fs;

use serde_json::{Value, json};

use crate::diva::{EXAMPLE, SAMPLE, write};
use crate::support::{self, refusal, stdout};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_plan_is_a_route_file_that_replays_to_its_own_figures() {
    let folder = tempfile::tempdir().unwrap();
    let chart = write(folder.path(), "a.csv", EXAMPLE);
    let plan = support::json(&["diva", "plan", &chart, "--scatter", "12", "--json"]);
    assert_eq!(json!([plan["scatter"], plan["release_frames"], plan["optimal"]]), json!([12.0, 2, false]));
    assert!((number(&plan["mean_score"]) / 11_006.32 - 1.0).abs() < 0.002, "{plan}");
    assert_eq!([&plan["score"], &plan["ceiling"]], [11_100, 11_350]);
    let route = write(folder.path(), "route.json", plan.to_string());
    let replayed = support::json(&["diva", "replay", &chart, &route, "--scatter", "12", "--json"]);
    for (field, value) in replayed.as_object().unwrap() {
        assert_eq!(&plan[field], value, "{field}");
    }
    assert!(replayed["clear_rate"].is_number());
    assert!(support::json(&["diva", "replay", &chart, &route, "--json"])["mean_score"].is_null());
}

#[test]
fn the_scatter_is_assumed_aloud_or_comes_from_a_result_screen() {
    let folder = tempfile::tempdir().unwrap();
    let chart = write(folder.path(), "a.csv", EXAMPLE);
    assert!(stdout(&["diva", "plan", &chart]).contains("20 ms is assumed"));
    let text = stdout(&["diva", "plan", &chart, "--cool", "409", "--fine", "90"]);
    assert!(text.contains("Scatter     22 ms, from 409 COOL and 90 FINE"), "{text}");
    assert!(refusal(&["diva", "plan", &chart, "--cool", "400"]).contains("--fine"));
    assert!(refusal(&["diva", "plan", &chart, "--scatter", "-1"]).contains("from 0 to 100"));
}

#[test]
fn solve_says_how_often_its_route_fails_in_human_hands() {
    let folder = tempfile::tempdir().unwrap();
    let chart = write(folder.path(), "a.csv", EXAMPLE);
    let route = write(folder.path(), "route.json", "");
    let text = stdout(&["diva", "solve", &chart, "--scatter", "22", "-o", &route]);
    let human =
        support::json(&["diva", "replay", &chart, &route, "--scatter", "22", "--release-frames", "2", "--json"]);
    assert!(text.contains(&format!("Mean score  {:.0}", number(&human["mean_score"]))), "{text}");
    assert!(text.contains("fails in 10.0%") && text.contains("diva plan"), "{text}");
    let solved = support::json(&["diva", "solve", &chart, "--scatter", "22", "--json"]);
    assert_eq!([&solved["mean_score"], &solved["clear_rate"]], [&human["mean_score"], &human["clear_rate"]]);
    assert!(support::json(&["diva", "solve", &chart, "--json"]).get("mean_score").is_none());
    assert!(refusal(&["diva", "solve", folder.path().to_str().unwrap(), "--scatter", "22"]).contains("diva plan"));
}

#[test]
fn a_stage_and_a_part_print_less_of_the_same_plan() {
    let folder = tempfile::tempdir().unwrap();
    let plan = support::json(&["diva", "plan", SAMPLE, "--stages", "--json"]);
    let stages = plan["stages"].as_array().unwrap();
    assert!(stages.len() > 2 && stages.last().unwrap()["route"] == plan["route"]);
    let second = support::json(&["diva", "plan", SAMPLE, "--stage", "2", "--json"]);
    assert_eq!([&second["route"], &second["mean_score"]], [&stages[1]["route"], &stages[1]["mean_score"]]);
    assert!(refusal(&["diva", "plan", SAMPLE, "--stage", "99"]).contains("stages"));
    assert!(refusal(&["diva", "plan", SAMPLE, "--stage", "0"]).contains("there is no stage 0"));

    let svg = folder.path().join("part.svg");
    let part = stdout(&["diva", "plan", SAMPLE, "--from", "58", "--to", "1:00", "--svg", svg.to_str().unwrap()]);
    assert!(
        part.contains("0:58.53") && part.contains("1:00.00") && !part.contains("0:09.51") && !part.contains("1:58")
    );
    let picture = fs::read_to_string(svg).unwrap();
    assert!(picture.contains(">0:59<") && !picture.contains(">0:30<") && !picture.contains(">1:30<"));
    assert!(refusal(&["diva", "plan", SAMPLE, "--from", "9", "--to", "8"]).contains("later than"));
}

#[test]
fn a_printed_or_exported_sheet_reviews_as_the_plan_and_an_edited_one_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let exported = folder.path().join("sheet.csv");
    let exported = exported.to_str().unwrap();
    let printed = write(folder.path(), "sheet.txt", stdout(&["diva", "plan", SAMPLE, "--stages", "--sheet", exported]));
    for sheet in [exported, &printed] {
        let review = support::json(&["diva", "review", SAMPLE, sheet, "--json"]);
        assert_eq!([&review["differences"], &review["mean_score"]], [&json!([]), &review["plan"]["mean_score"]]);
    }
    let whole = fs::read_to_string(exported).unwrap();
    let edited: String =
        whole.lines().filter(|line| !line.contains("0:09.51")).map(|line| format!("{line}\n")).collect();
    fs::write(exported, &edited).unwrap();
    let review = support::json(&["diva", "review", SAMPLE, exported, "--json"]);
    let loss = number(&review["plan"]["mean_score"]) - number(&review["mean_score"]);
    assert_eq!(review["differences"].as_array().unwrap().len(), 1);
    assert!(loss > 1000.0 && (number(&review["differences"][0]["gain"]) / loss - 1.0).abs() < 0.05);
    assert!(stdout(&["diva", "review", SAMPLE, exported]).contains("You: plain play. The plan:"));

    let again = support::minmaxer().args(["diva", "plan", SAMPLE, "--sheet", exported]).output().unwrap();
    assert!(again.status.code() == Some(2) && String::from_utf8_lossy(&again.stderr).contains("may have your edits"));
    assert_eq!(fs::read_to_string(exported).unwrap(), edited);
    let bad = write(folder.path(), "bad.txt", "# mine\n0:09.51 wrnog");
    assert!(refusal(&["diva", "review", SAMPLE, &bad]).contains("bad.txt: line 2"));
}

#[test]
fn a_folder_is_planned_as_its_charts_are_alone() {
    let folder = tempfile::tempdir().unwrap();
    let chart = write(folder.path(), "a.csv", EXAMPLE);
    let table = folder.path().join("table.csv");
    let alone = support::json(&["diva", "plan", &chart, "--scatter", "15", "--style", "perfect", "--json"]);
    assert_eq!(alone["mistakes"], 0);
    for _ in 0..2 {
        let flags = ["--scatter", "15", "--style", "perfect", "--json", "-o", table.to_str().unwrap()];
        let row = support::json(&[&["diva", "plan", folder.path().to_str().unwrap()], flags.as_slice()].concat());
        assert_eq!([&row["mean_score"], &row["ceiling"]], [&alone["mean_score"], &alone["ceiling"]]);
    }
    assert!(fs::read_to_string(table).unwrap().contains("title,difficulty,plain_mean,mean_score,gain,clear_rate"));
}

#[test]
fn a_plan_that_was_cut_short_says_so_in_a_review_and_in_a_table() {
    let folder = tempfile::tempdir().unwrap();
    let chart = write(folder.path(), "a.csv", fs::read(SAMPLE).unwrap());
    let sheet = write(folder.path(), "mine.txt", "0:09.51 wrong");
    for command in [vec!["review", &chart, &sheet], vec!["plan", folder.path().to_str().unwrap()]] {
        for (limit, is_cut_short) in [("0", true), ("100000", false)] {
            let ran = support::minmaxer().arg("diva").args(&command).args(["--time-limit", limit]).output().unwrap();
            assert!(ran.status.success());
            assert_eq!(String::from_utf8_lossy(&ran.stderr).contains("ran out of time"), is_cut_short, "{command:?}");
        }
    }
}

#[test]
fn an_empty_part_does_not_pass_for_an_empty_plan() {
    let folder = tempfile::tempdir().unwrap();
    let chart = write(folder.path(), "a.csv", EXAMPLE);
    let sheet = write(folder.path(), "mine.txt", "");
    for command in [vec!["plan", &chart], vec!["solve", &chart], vec!["review", &chart, &sheet]] {
        let text = stdout(&[&["diva"], command.as_slice(), &["--to", "10"]].concat());
        assert!(text.contains("in this part of the song"), "{text}");
    }
}

#[test]
fn a_printed_plan_with_nothing_to_remember_is_a_sheet_too() {
    let folder = tempfile::tempdir().unwrap();
    let chart = write(folder.path(), "2.5 miles_hard.csv", "time,press\n1,O");
    let printed = stdout(&["diva", "plan", &chart]);
    assert!(printed.contains("# Nothing to remember: "), "{printed}");
    let sheet = write(folder.path(), "sheet.txt", printed + "0:01 miss\n");
    assert_eq!(support::json(&["diva", "review", &chart, &sheet, "--json"])["mistakes"], 1);
}

#[test]
fn a_route_file_is_reviewed_under_any_name_and_a_sheet_is_not_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let chart = write(folder.path(), "a.csv", EXAMPLE);
    let route = write(folder.path(), "route", "");
    let plan = support::json(&["diva", "plan", &chart, "--json", "-o", &route]);
    assert_eq!(support::json(&["diva", "review", &chart, &route, "--json"])["route"], plan["route"]);
    let sheet = write(folder.path(), "mine.txt", "0:43 wrong");
    assert!(refusal(&["diva", "replay", &chart, &sheet]).contains("minmaxer diva review"));
}
