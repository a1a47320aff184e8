use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;

pub const EVENTS: &str = include_str!("../../samples/events.jsonl");

fn ask(director: &mut Director, line: &str) -> Value {
    serde_json::from_str(&director.answer(line.as_bytes(), 7).json).unwrap()
}

#[test]
fn replies_keep_their_fields() {
    let mut director = director("policy = 'adaptive'");
    let fields = |line| {
        let reply = ask(&mut director, line);
        let names: Vec<_> = reply.as_object().unwrap().keys().map(String::as_str).collect();
        format!("{}: {}", reply["event"].as_str().unwrap(), names.join(" "))
    };
    let found: std::collections::BTreeSet<_> = EVENTS.lines().map(fields).collect();
    assert_eq!(
        Vec::from_iter(found),
        [
            "activity: ok event points",
            "equip: ok event rank",
            "order: ok event number rank noise multiplier sum why",
            "raid_end: ok event vigilance rooms why",
            "raid_start: ok event vigilance level base_level reward params rooms guards why",
            "status: ok event rank orders in_raid vigilance level skill uncertainty",
            "tick: ok event intensity phase directive room why",
            "tick: ok event intensity phase directive why",
        ]
    );
}

#[test]
fn a_bad_line_gets_its_code_and_changes_nothing() {
    let mut director = director("policy = 'adaptive'");
    assert_eq!(ask(&mut director, r#"{"event":"raid_end","outcome":"caught"}"#)["error"]["code"], "no_raid");
    director.start_raid(&chain("A", &[("a", 0.0)])).unwrap();
    director.activity("a", minmaxer_director::Action::Loot, 5.0).unwrap();
    let start = |rest: &str| format!(r#"{{"event":"raid_start","location":"B",{rest}}}"#);
    let with_room = |rest: &str| start(&format!(r#""rooms":[{{"id":"a","pos":[0,0,0]}}],{rest}"#));
    let cases = [
        ("{".to_owned(), "syntax", "column"),
        ("[1]".into(), "syntax", "object"),
        (format!(r#"{{"event":{}}}"#, "[".repeat(100_000)), "syntax", "column"),
        ("{}".into(), "bad_field", "`event`"),
        (r#"{"event":"stats"}"#.into(), "unknown_event", "\"status\""),
        (r#"{"event":"equip","kind":"lockpik","level":2}"#.into(), "unknown_equipment", "\"lockpick\""),
        (r#"{"event":"equip","kind":"lockpick","level":0}"#.into(), "bad_field", "1 to 7"),
        (r#"{"event":"equip","kind":"lockpick","level":1.5}"#.into(), "bad_field", "`level`"),
        (r#"{"event":"order","raids":1.5}"#.into(), "bad_field", "whole number"),
        (start(r#""guards":0,"links":[],"rooms":[{"id":1,"pos":[0,0,0]}]"#), "bad_field", "`id`"),
        (start(r#""guards":0,"links":[],"rooms":[{"id":"a","pos":{"x":0}}]"#), "bad_field", "`pos` of room \"a\""),
        (start(r#""guards":0,"links":[],"rooms":[{"id":"a","pos":[0,0,0,0]}]"#), "bad_field", "three numbers"),
        (r#"{"event":"order","raids":0}"#.into(), "bad_field", "`raids`"),
        (r#"{"event":"order","stock":1e999}"#.into(), "bad_field", "`stock`"),
        (r#"{"event":"order","stock":1,"stock":2}"#.into(), "bad_field", "twice"),
        (r#"{"event":"activity","room":"b","action":"loot","t":9}"#.into(), "unknown_room", "\"b\""),
        (r#"{"event":"activity","room":"a","action":"reenter","t":9}"#.into(), "bad_field", "`action`"),
        (r#"{"event":"activity","room":"a","action":"alarm","t":4}"#.into(), "bad_field", "never fall"),
        (r#"{"event":"activity","action":"alarm","t":9}"#.into(), "bad_field", "`room`"),
        (
            r#"{"event":"tick","room":"a","t":9,"seen":true,"alarm":false,"guard_distance":-1}"#.into(),
            "bad_field",
            "distance",
        ),
        (r#"{"event":"raid_end","outcome":"drew"}"#.into(), "bad_field", "escaped"),
        (r#"{"event":"raid_end","outcome":"won","progress":2}"#.into(), "bad_field", "`progress`"),
        (r#"{"event":"tick","t":9,"have":{"mana":1}}"#.into(), "bad_field", "\"mana\""),
        (r#"{"event":"supply","t":9,"offers":{"mana":1}}"#.into(), "bad_field", "\"mana\""),
        (r#"{"event":"mode","name":"easy"}"#.into(), "bad_field", "[modes]"),
        (r#"{"event":"raid_end","outcome":"caught","alram":true}"#.into(), "bad_field", "\"alarm\""),
        (r#"{"event":"raid_end","outcome":"caught","carried":-1}"#.into(), "bad_field", "`carried`"),
        (start(r#""guards":0,"links":[],"rooms":[]"#), "bad_field", "rooms.required"),
        (start(r#""guards":0,"links":[],"rooms":[{"id":"a","pos":[0,0]}]"#), "bad_field", "three numbers"),
        (
            start(r#""guards":0,"links":[],"rooms":[{"id":"a","pos":[0,0,0]},{"id":"a","pos":[1,0,0]}]"#),
            "bad_field",
            "twice",
        ),
        (with_room(r#""links":[]"#), "bad_field", "`guards`"),
        (with_room(r#""links":[],"guards":4000000000"#), "bad_field", "limit"),
        (with_room(r#""links":[["a","z"]],"guards":1"#), "unknown_room", "`links`"),
        (with_room(r#""links":[["a","a","a"]],"guards":1"#), "bad_field", "two room ids"),
        (with_room(r#""links":[],"guards":1,"guard_start":"z""#), "unknown_room", "`guard_start`"),
    ];
    let before = director.save();
    for (line, code, hint) in cases {
        let reply = ask(&mut director, &line);
        assert_eq!(
            (&reply["ok"], &reply["line"], &reply["error"]["code"]),
            (&json!(false), &json!(7), &json!(code)),
            "{reply}"
        );
        assert!(reply["error"]["message"].as_str().unwrap().contains(hint), "{reply}");
        assert_eq!(director.save(), before, "{reply}");
    }
}

#[test]
fn a_mark_spaces_nulls_and_whole_floats_change_no_reply() {
    let clean = ask(&mut director(""), r#"{"event":"order"}"#);
    assert_eq!(
        ask(&mut director(""), "\u{FEFF}\u{3000}{ \"raids\": 3.0, \"stock\": null, \"event\": \"order\" }\r"),
        clean
    );
}

#[test]
fn an_event_reads_back_from_its_own_json() {
    for line in EVENTS.lines() {
        let event = minmaxer_director::Event::parse(line.as_bytes()).unwrap();
        assert_eq!(minmaxer_director::Event::parse(&serde_json::to_vec(&event).unwrap()), Ok(event));
    }
}

const EXTREME: &str = "[orders]\nbase_rank = 1e308\nnoise = 1e308\nbase_sum = 9000000000000000000\n[points]\nhack = 1.7e308\n\
    alarm = 1.7e308\n[rooms]\ntolerance = 1e308\nattenuation = 1e308\n[params]\nspawn_delay = [1.7e308, 0, 0, 0, 0, 0]\n\
    [adaptive]\nstart_variance = 0\ndrift = 0\norder_max = 100\n[pacing]\nrelax_max = 1.7e308";

proptest! {
    #![proptest_config(seeded(150))]

    /// The sample's lines in any order, so that many are refused, and with some numbers made huge.
    #[test]
    fn a_restart_after_every_line_changes_no_reply_and_no_number_is_lost(
        picks in prop::collection::vec((0..EVENTS.lines().count(), prop::bool::weighted(0.1)), 1..50),
        policy in prop::sample::select(vec!["fixed", "paper", "adaptive"]),
        tables in prop::sample::select(vec!["", EXTREME]),
    ) {
        let mut steady = director(&format!("policy = '{policy}'\nseed = 9007199254740993\n{tables}"));
        let mut restarted = steady.clone();
        for (pick, huge) in picks {
            let line = EVENTS.lines().nth(pick).unwrap();
            let line = if huge { line.replace("000}", "e305}").replace("[9,", "[-1.7e308,") } else { line.to_owned() };
            let answer = steady.answer(line.as_bytes(), 1);
            prop_assert!(!answer.json.contains("null"), "{}", answer.json);
            prop_assert_eq!(restarted.answer(line.as_bytes(), 1), answer);
            restarted = Director::load(steady.config().clone(), &restarted.save()).unwrap();
        }
    }
}
