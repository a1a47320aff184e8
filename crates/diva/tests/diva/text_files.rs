//! The chart CSV and the route file.

use minmaxer_diva::{Chart, Grade, RouteFile, RuleSet, Time, replay};

const CHART_V1: &str = include_str!("../frozen/chart-v1.csv");
const ROUTE_V1: &str = include_str!("../frozen/route-v1.json");

fn read(text: &str) -> Chart {
    Chart::read("a.csv", text.as_bytes()).unwrap()
}

#[test]
fn version_1_files_still_open_and_score_the_same() {
    let chart = read(CHART_V1);
    let file = RouteFile::read(ROUTE_V1.as_bytes()).unwrap();
    assert_eq!((chart.title.as_deref(), chart.grade), (Some("Frozen, 凍結"), Some(Grade::Extreme)));
    assert_eq!(chart.to_csv(), CHART_V1);
    let rules = file.rules;
    assert_eq!((rules.set, rules.old_cabinet, rules.release_frames, rules.margin), (RuleSet::Article, true, 2, 1));
    let stored: serde_json::Value = serde_json::from_str(ROUTE_V1).unwrap();
    let replayed = serde_json::to_value(replay(&chart, &rules, &file.route).unwrap().tally).unwrap();
    for (field, value) in replayed.as_object().unwrap() {
        assert_eq!(&stored[field], value, "{field}");
    }
}

#[test]
fn an_untidy_csv_reads_as_the_clean_one() {
    let clean = read("time,press,hold,chain\n12.5,O,,\n64.25,TX,T,\n65,R,,start\n90,END,,");
    let untidy = [
        "\u{FEFF}sep=;\r\nMy chart;;\r\n\r\nTime;PRESS; hold ;chain;\r\n12,5;o\r\n;;;\r\n1:04,25;x t;t\r\n65;r;;Start\r\n1:30;end",
        "\"time\",\"press\",\"hold\",\"chain\"\n\"12,5\", \"○\"\n# a remark\n#13,X\n01:04.2500000,△×,△\n65.,R,,start\n0.9E+02,END",
        "chain\thold\tpress\ttime\tmemo\n\t\tＯ\t１２．５\tintro\n\tT\tTX\t64.25\nstart\t\tR\t65\n\t\tEND\t90",
    ];
    for text in untidy {
        assert_eq!(read(text), clean, "{text}");
    }
    let padded = read("\"# title: a, \"\"b\"\"\",,,\n# Difficulty:;HARD;;\ntime,press\n0.29,O");
    assert_eq!((padded.title.as_deref(), padded.grade), (Some("a, \"b\""), Some(Grade::Hard)));
    assert_eq!(padded.rows()[0].time, Time(29_000));
}

#[test]
fn a_bad_csv_is_refused_by_line_and_cause() {
    let rows = [
        ("2,O\n1,O", "line 3: the row at 0:01.00: rows are out of order"),
        ("2,O\n1,END", "line 3: rows are out of order"),
        ("1,O\n2,END\n3,O", "line 4: nothing may follow"),
        ("1,O\n1.001,X", "line 3: the row at 0:01.00: two button notes"),
        ("12,5,O", "decimal comma"),
        ("1.000001,O", "more than five decimals"),
        ("01:30:00,O", "has hours"),
        ("1:75,O", "not seconds or m:ss"),
        ("-1,O", "not seconds or m:ss"),
        ("1e99,O", "not seconds or m:ss"),
        ("1,O\n#DIV/0!,X", "line 3: the time \"#DIV/0!\""),
        ("####,X", "line 2: the time"),
        ("3600.00001,O", "later than 3600 s"),
        ("99999999999999999999999,O", "later than 3600 s"),
        ("1,OO", "twice"),
        ("1", "1 to 4 targets"),
        ("1,TSXOL", "1 to 4 targets"),
        ("1,O,X", "does not press"),
        ("1,L,L", "cannot be held"),
        ("1,O,,start", "only slides"),
        ("1,L\n2,L,,piece", "must directly follow"),
        ("1,L,,begin", "unknown chain part"),
        ("5,END", "no notes"),
    ];
    let files = [
        ("1,O", "line 1: a chart's CSV needs the header"),
        ("1,O\ntime,press\n2,O", "line 1: this note is above the header"),
        ("time,press,hlod\n1,O,O", "did you mean \"hold\""),
        ("time,press\n1,O,O", "line 2: \"O\" is in a column that has no name"),
        ("time,press,press\n1,O", "two columns"),
        ("# minmaxer-diva-chart: 2\nanything", "line 1: this chart has version \"2\""),
        ("# difficulty: lunatic\ntime,press\n1,O", "unknown difficulty"),
    ];
    let rows = rows.map(|(rows, cause)| (format!("time,press,hold,chain\n{rows}"), cause));
    for (text, cause) in rows.into_iter().chain(files.map(|(text, cause)| (text.to_owned(), cause))) {
        let message = Chart::read("a.csv", text.as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with("a.csv: line ") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_chart_over_the_limit_is_refused() {
    let rows: String = (0..=Chart::MAX_ROWS).map(|row| format!("0.{row:05},L\n")).collect();
    let refusal = Chart::read("a.csv", format!("time,press\n{rows}").as_bytes()).unwrap_err();
    assert_eq!(refusal.cause, "too many rows: the limit is 50000");
    let refusal = Chart::read("a.csv", "#a:\n".repeat(50_001).as_bytes()).unwrap_err();
    assert_eq!(refusal.cause, "too many remarks: the limit is 50000");
}

#[test]
fn a_title_stays_one_cell_of_text() {
    let mut chart = read(CHART_V1);
    chart.title = Some("x,=1+1,\"\n1,O".to_owned());
    assert!(chart.to_csv().contains("\n\"# title: x,=1+1,\"\" 1,O\"\n"));
    assert_eq!(read(&chart.to_csv()).title.unwrap(), "x,=1+1,\" 1,O");
}

#[test]
fn a_chart_from_json_is_checked_like_any_other() {
    let json = serde_json::to_string(&read(CHART_V1)).unwrap();
    assert_eq!(serde_json::from_str::<Chart>(&json).unwrap(), read(CHART_V1));
    let refusal = serde_json::from_str::<Chart>(&json.replace("4100000", "1")).unwrap_err();
    assert!(refusal.to_string().contains("out of order"));
}

#[test]
fn a_route_file_needs_three_fields_and_a_known_version() {
    let read = |text: &str| RouteFile::read(text.as_bytes()).map_err(|error| error.to_string());
    let least = read(
        r#"{"version": 1, "difficulty": "Hard", "route": [{"note": 1, "action": "MISS", "frame": null}, {"note": 2.0, "action": "hit", "frame": 7.0, "memo": 0}]}"#,
    );
    assert_eq!(least.unwrap().rules, minmaxer_diva::Rules::new(minmaxer_diva::Difficulty::Hard));
    assert!(read(r#"{"version": 1.5}"#).unwrap_err().contains("`1.5`"));
    assert!(read(r#"{"version": 2}"#).unwrap_err().contains("version 2"));
    assert!(read(r#"{"version": 1, "route": []}"#).unwrap_err().contains("missing field `difficulty`"));
    assert!(read(r#"{"version": 1, "difficulty": "hard", "margin": 601}"#).unwrap_err().contains("at most 600"));
}
