//! `minmaxer diva`, as a user runs it.

use std::fs;
use std::path::Path;

use crate::support::{self, minmaxer, refusal, stdout};
use minmaxer_real_data::real_data;
use serde_json::{Value, json};

pub const EXAMPLE: &str = "# difficulty: extreme\ntime,press,hold,chain\n40,O,O\n41,X,X\n43,O\n46,X\n50,END\n";
pub const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../diva/samples/paper-lanterns.csv");

pub fn write(folder: &Path, name: &str, content: impl AsRef<[u8]>) -> String {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, content).unwrap();
    path.to_str().unwrap().to_owned()
}

/// A script with one hold note.
fn script() -> Vec<u8> {
    let words: [i32; 14] = [0x1405_0921, 58, 1000, 6, 4, 0, 0, 0, 0, 0, 0, 1, 900_000, 0];
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[test]
fn the_route_file_has_its_promised_fields_and_replays() {
    let folder = tempfile::tempdir().unwrap();
    let chart = write(folder.path(), "譜面 1.csv", EXAMPLE);
    let mut expected = json!({
        "version": 1, "difficulty": "extreme", "rules": "arcade", "old_cabinet": false, "release_frames": 1, "margin": 0,
        "style": "greedy", "timing": "cool", "objective": "score", "max_mistakes": null, "life_floor": 0, "optimal": true,
        "score": 11360, "safe_score": 11360, "attainment": 92.5, "reference_score": 2000, "notes": 4, "cleared": true,
        "base_score": 1750, "hold_score": 9610, "chain_score": 0, "mistakes": 1, "min_life": 125,
        "route": [
            {"note": 1, "action": "hit", "frame": 2399}, {"note": 2, "action": "hit", "frame": 2460},
            {"note": 3, "action": "wrong", "frame": 2580}, {"note": 4, "action": "hit", "frame": 2761},
        ],
    });
    assert_eq!(support::json(&["diva", "solve", &chart, "--json"]), expected);
    let route = write(folder.path(), "route.json", expected.to_string());
    for field in ["style", "timing", "objective", "max_mistakes", "life_floor", "optimal", "route"] {
        expected.as_object_mut().unwrap().remove(field);
    }
    assert_eq!(support::json(&["diva", "replay", &chart, &route, "--json"]), expected);
    assert_eq!(support::json(&["diva", "replay", &chart, &route, "--difficulty", "hard", "--json"])["min_life"], 127);
    assert!(
        refusal(&["diva", "replay", &chart, &route, "--old-cabinet"]).contains("route.json: note 4: × is still held")
    );
}

#[test]
fn a_saved_route_replays_under_the_rules_it_was_solved_under() {
    let folder = tempfile::tempdir().unwrap();
    let route = write(folder.path(), "route.json", "");
    let dials = ["--rules", "article", "--old-cabinet", "--release-frames", "4", "--margin", "30", "--min-life", "100"];
    let sheet = stdout(&[&["diva", "solve", SAMPLE, "--output", &route], dials.as_slice()].concat());
    let solved: Value = serde_json::from_slice(&fs::read(&route).unwrap()).unwrap();
    assert!(sheet.contains(&format!("Safe score  {}", solved["safe_score"])), "{sheet}");
    assert_eq!(
        [&solved["rules"], &solved["margin"], &solved["life_floor"]],
        [&json!("article"), &json!(30), &json!(100)]
    );
    for (field, value) in support::json(&["diva", "replay", SAMPLE, &route, "--json"]).as_object().unwrap() {
        assert_eq!(&solved[field], value, "{field}");
    }
}

#[test]
fn the_sheet_gives_the_figures_and_only_the_decisions() {
    let folder = tempfile::tempdir().unwrap();
    let sheet = stdout(&["diva", "solve", &write(folder.path(), "example.csv", EXAMPLE)]);
    let expected = "\
example (extreme): greedy style, cool timing
Score       11360 (proved optimal)
Attainment  92.50%
Least life  125
Mistakes    1 in 4 notes
Gain        +6340 over casual play (5020), +4260 over perfect play (7100)
";
    assert!(sheet.starts_with(expected), "{sheet}");
    let expected = "\
Combo  Note     Time  Buttons  Do     Timing   Holds
start    +1  0:40.00  ○        hold   early 1
start    +2  0:41.00  ×        add             max ×○, 0 frames to spare
         +3  0:43.00  ○        wrong           keep ×○, press any of △□
         +4  0:46.00  ×        hit    late 1
";
    assert!(sheet.contains(expected), "{sheet}");
}

#[test]
fn the_tradeoff_has_a_point_for_each_limit() {
    let folder = tempfile::tempdir().unwrap();
    let chart = write(folder.path(), "a.csv", EXAMPLE);
    let curve = support::json(&["diva", "tradeoff", &chart, "--timing", "beat", "--json"]);
    let points: Vec<_> =
        curve["points"].as_array().unwrap().iter().map(|p| json!([p["max_mistakes"], p["score"]])).collect();
    assert_eq!(json!(points), json!([[0, 5580], [1, 8330], [2, 11100]]));
    assert!(stdout(&["diva", "tradeoff", &chart]).contains("11360  +4260"));
}

#[test]
fn a_time_limit_gives_a_route_that_is_not_proved() {
    let solved = support::json(&["diva", "solve", SAMPLE, "--timing", "any", "--time-limit", "0", "--json"]);
    assert_eq!([&solved["optimal"], &solved["cleared"]], [false, true]);
    assert!(stdout(&["diva", "solve", SAMPLE, "--timing", "any", "--time-limit", "0"]).contains("NOT PROVED"));
}

#[test]
fn a_title_stays_text_in_the_picture_and_the_table() {
    let folder = tempfile::tempdir().unwrap();
    let chart = write(folder.path(), "a.csv", format!("# title: =<script>&\n{EXAMPLE}"));
    let svg = folder.path().join("a.svg");
    let table = folder.path().join("table.csv");
    stdout(&["diva", "solve", &chart, "--svg", svg.to_str().unwrap()]);
    let picture = fs::read_to_string(svg).unwrap();
    assert!(picture.contains(">=&lt;script&gt;&amp; (extreme)<") && picture.contains(">add max (0)<"));
    for _ in 0..2 {
        stdout(&["diva", "solve", folder.path().to_str().unwrap(), "--output", table.to_str().unwrap()]);
        assert_eq!(
            fs::read_to_string(&table).unwrap(),
            "\u{FEFF}title,difficulty,casual_score,score,gain,mistakes,optimal,file\n\
             '=<script>&,extreme,5020,11360,6340,1,yes,a.csv\n"
        );
    }
}

#[test]
fn a_game_folder_merges_its_layers_and_outlives_bad_files() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().to_str().unwrap();
    let listed = write(folder.path(), "rom_a/rom/script/pv_001_x.dsc", script());
    write(folder.path(), "rom_a/rom/script/pv_001_easy.dsc", script());
    write(folder.path(), "rom_a/rom/script/pv_002_hard.dsc", "DIVAFILE");
    write(
        folder.path(),
        "rom_b/rom/pv_db.txt",
        "pv_001.song_name=Old\npv_001.difficulty.hard.0.script_file_name=pv_001_x.dsc",
    );
    write(folder.path(), "rom_c/rom/mdata_pv_db.txt", "pv_001.song_name=New");
    let archive = write(folder.path(), "diva_main.cpk", "CPK ");
    let lines = stdout(&["diva", "solve", game, "--json", "--threads", "3"]);
    assert_eq!(lines, stdout(&["diva", "solve", game, "--json", "--threads", "1"]));
    let lines: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines[0]["error"].as_str().unwrap().contains("extract it") && lines[1]["skipped"].is_string());
    assert_eq!(json!([lines[2]["title"], lines[2]["difficulty"], lines[2]["score"]]), json!(["New", "hard", 5000]));
    assert!(lines[3]["error"].as_str().unwrap().contains("encrypted"));
    assert!(stdout(&["diva", "solve", &listed]).starts_with("New (hard)"));
    assert!(refusal(&["diva", "solve", &archive]).contains("extract it"));
    assert!(refusal(&["diva", "solve", &format!("{game}/rom_b")]).contains("no Hard or Extreme chart"));
}

#[test]
fn a_song_database_that_cannot_be_read_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let chart = write(folder.path(), "rom/script/pv_001_x.dsc", script());
    write(folder.path(), "rom/pv_db.txt", "pv_001.song_name=Old\n\0");
    let message = refusal(&["diva", "solve", &chart]);
    assert!(message.contains("pv_db.txt") && message.contains("line 2") && message.contains("zero byte"), "{message}");
}

#[test]
fn a_chart_of_unknown_difficulty_converts_but_asks_before_it_is_solved() {
    let folder = tempfile::tempdir().unwrap();
    let chart = write(folder.path(), "song.dsc", script());
    assert!(refusal(&["diva", "solve", &chart]).contains("give --difficulty"));
    let rows = "time,press,hold,chain\n1.00000,T,T,\n9.00000,END,,\n";
    assert_eq!(stdout(&["diva", "convert", &chart]), format!("# minmaxer-diva-chart: 1\n{rows}"));
    let csv = write(folder.path(), "song.csv", "");
    minmaxer()
        .args(["diva", "convert", &chart, "--difficulty", "HARD", "--output", &csv])
        .assert()
        .success()
        .stdout("");
    assert_eq!(support::json(&["diva", "solve", &csv, "--json"])["difficulty"], "hard");
    assert!(refusal(&["diva", "convert", &chart, "--output", &chart]).contains("would be overwritten"));
    assert!(refusal(&["diva", "solve", "absent.dsc"]).contains("absent.dsc: no such file"));
}

#[test]
fn the_real_unsupported_files_are_refused() {
    let Some(folder) = real_data("diva/refused") else { return };
    let path = |name: &str| folder.join(name).to_str().unwrap().to_owned();
    let causes =
        [("life-challengetime.dsc", "no END"), ("pv_8544_normal.dsc", "is normal"), ("Seishun-ex-new.csfm", "2.1")];
    for (name, cause) in causes {
        let message = refusal(&["diva", "solve", &path(name)]);
        assert!(message.contains(name) && message.contains(cause), "{message}");
    }
}

#[test]
fn a_slip_in_one_output_is_refused_before_another_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let svg = folder.path().join("route.svg");
    let route = folder.path().join("absent").join("route.json");
    let message = refusal(&["diva", "solve", SAMPLE, "--svg", svg.to_str().unwrap(), "-o", route.to_str().unwrap()]);
    assert!(message.contains("route.json: cannot be written: its folder does not exist") && !svg.exists(), "{message}");
    std::fs::create_dir(folder.path().join("sub")).unwrap();
    for same in [svg.clone(), folder.path().join("sub/../route.svg")] {
        let message = refusal(&["diva", "solve", SAMPLE, "--svg", svg.to_str().unwrap(), "-o", same.to_str().unwrap()]);
        assert!(message.contains("name the same file") && !svg.exists(), "{message}");
    }
}

#[test]
fn an_easy_or_normal_chart_is_refused_whatever_the_flags_say() {
    let folder = tempfile::tempdir().unwrap();
    let chart = write(folder.path(), "pv_001_normal.dsc", script());
    let route = write(folder.path(), "route.json", r#"{"version": 1, "difficulty": "hard", "route": []}"#);
    for command in ["solve", "plan", "tradeoff", "convert"] {
        let message = refusal(&["diva", command, &chart, "--difficulty", "hard"]);
        assert!(message.contains("pv_001_normal.dsc: this chart's difficulty is normal"), "{message}");
        assert!(message.contains("the end of its name"), "{message}");
    }
    assert!(refusal(&["diva", "replay", &chart, &route]).contains("pv_001_normal.dsc: this chart's difficulty"));
    let message = refusal(&["diva", "solve", folder.path().to_str().unwrap(), "--difficulty", "hard"]);
    assert!(message.contains("skipped pv_001_normal.dsc") && !message.contains("--difficulty"), "{message}");
}

#[test]
fn no_output_replaces_a_song_database_or_another_input() {
    let folder = tempfile::tempdir().unwrap();
    let chart = write(folder.path(), "rom/script/pv_001_hard.dsc", script());
    let songs = write(folder.path(), "rom/mod_pv_db.txt", "pv_001.song_name=Mine");
    let scripts = folder.path().join("rom/script");
    for command in ["solve", "plan"] {
        for source in [&chart, scripts.to_str().unwrap()] {
            assert!(refusal(&["diva", command, source, "-o", &songs]).contains("would be overwritten"));
        }
    }
    assert!(refusal(&["diva", "convert", &chart, "-o", &songs]).contains("would be overwritten"));
    assert_eq!(fs::read_to_string(songs).unwrap(), "pv_001.song_name=Mine");
}

#[test]
#[cfg(target_os = "linux")]
fn the_result_is_printed_even_if_its_file_cannot_be_written() {
    let ran = minmaxer().args(["diva", "solve", SAMPLE, "--svg", "/dev/full"]).output().unwrap();
    assert!(!ran.status.success() && String::from_utf8_lossy(&ran.stdout).contains("proved optimal"));
}

#[test]
#[cfg(unix)]
fn ctrl_c_leaves_a_finished_table_as_it_was() {
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "charts/a.csv", EXAMPLE);
    let table = write(folder.path(), "table.csv", "the finished table");
    // Far more work than can be done before the signal arrives.
    let rows: String = (0..45_000)
        .map(|row| format!("{:.2},{1},{1}\n", f64::from(row) * 0.07, ["T", "S", "X"][row as usize % 3]))
        .collect();
    write(folder.path(), "charts/b_extreme.csv", format!("time,press,hold\n{rows}"));
    let child = Command::new(env!("CARGO_BIN_EXE_minmaxer"))
        .args(["diva", "solve", "charts", "--timing", "any", "--threads", "1", "-o", &table])
        .current_dir(folder.path())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A second of the command's own time is enough for the first chart, however busy the machine is.
    let id = child.id().to_string();
    let has_worked = || {
        Command::new("ps")
            .args(["-o", "time=", "-p", &id])
            .output()
            .unwrap()
            .stdout
            .iter()
            .any(|digit| (b'1'..=b'9').contains(digit))
    };
    while !has_worked() {
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    assert!(Command::new("kill").args(["-INT", &id]).status().unwrap().success());
    let ran = child.wait_with_output().unwrap();
    assert_eq!(ran.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ran.stdout).contains("11360"));
    assert_eq!(fs::read_to_string(table).unwrap(), "the finished table");
}

#[test]
fn a_chart_that_excel_saved_keeps_its_accents() {
    let folder = tempfile::tempdir().unwrap();
    let chart = write(folder.path(), "a.csv", [b"# title: Pok\xE9mon Th\xE8me\n", EXAMPLE.as_bytes()].concat());
    assert!(stdout(&["diva", "solve", &chart]).starts_with("Pokémon Thème"));
}

#[test]
fn the_scripts_of_reported_cases_have_their_notes() {
    let Some(cases) = real_data("../cases") else { return };
    let path = |name: &str| cases.join(name).to_str().unwrap().to_owned();
    let rows = |name: &str| {
        let csv = stdout(&["diva", "convert", &path(name), "--difficulty", "extreme"]);
        csv.split_once("time,press,hold,chain\n").unwrap().1.replace(".00000", "").replace(",,", "").replace('\n', " ")
    };
    assert_eq!(rows("public/diva/late-flying-time.dsc"), "10,O 22,X 32,T 50,END ");
    assert_eq!(rows("public/diva/movie-cut.dsc"), "10,O 20,X 30,T 50,END ");
    assert_eq!(rows("public/diva/first-note.dsc"), "5,T 12,O 50,END ");
    let chain = support::json(&["diva", "solve", &path("use/chain-flying-time_hard.dsc"), "--json"]);
    // One chain of eight: seven pieces, and one bonus for its end.
    assert_eq!(chain["chain_score"], 280 + 1000);
    let message = refusal(&["diva", "solve", &path("public/diva/new-classics.dsc"), "--difficulty", "hard"]);
    assert!(message.contains("the New Classics mod"), "{message}");
    assert!(stdout(&["diva", "solve", &path("use/cp1252.csv")]).starts_with("Pokémon Thème"));
}
