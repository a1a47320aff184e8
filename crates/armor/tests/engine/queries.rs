//! Queries on the sample game: their form, their faults, and stopping them.

use std::ops::ControlFlow;

use minmaxer_armor::{Game, Options, Part, Progress, Query, Sort, unwatched};

use crate::{sample_file, top};

fn samples() -> Vec<Query> {
    sample_file("queries.jsonl").lines().map(|line| Query::from_json(line, 1).unwrap()).collect()
}

#[test]
fn version_1_of_the_query_opens_and_is_what_is_written() {
    let frozen = include_str!("../frozen/query-v1.json");
    let query = Query::from_json(frozen, 1).unwrap();
    let written = serde_json::to_value(&query).unwrap();
    let stored: serde_json::Value = serde_json::from_str(frozen).unwrap();
    for (field, value) in stored.as_object().unwrap().iter().filter(|entry| entry.0 != "version") {
        assert_eq!(&written[field], value);
    }
    assert_eq!(Query::from_json(&written.to_string(), 1).unwrap(), query);
    assert_eq!(Game::sample().search(&query, &Options::default(), unwatched).unwrap().max_defence, Some(434));
}

/// A change that makes the search work harder shows here as a difference in steps.
#[test]
fn the_samples_take_a_known_number_of_steps() {
    let game = Game::sample();
    let outcome = |query: &Query| {
        let answer = game.search(query, &Options::default(), unwatched).unwrap();
        (answer.max_defence, answer.verdict.steps)
    };
    assert_eq!(
        samples().iter().map(outcome).collect::<Vec<_>>(),
        [(Some(705), 402), (Some(412), 239), (None, 0), (None, 1)]
    );
}

#[test]
fn a_short_list_is_the_head_of_a_long_one() {
    let game = Game::sample();
    let query = Query::new(["Might (M)", "Long Leap"]);
    for sort in [Sort::Defence, Sort::Slots] {
        let keys = |limit| {
            let sets = game.search(&query, &top(limit, sort), unwatched).unwrap().sets;
            sets.iter().map(|set| (set.defence, (sort == Sort::Slots).then_some(set.free_slots))).collect::<Vec<_>>()
        };
        let long = keys(2_000);
        for limit in [1, 7, 100] {
            assert_eq!(keys(limit), long[..limit]);
        }
    }
}

#[test]
fn a_bad_query_says_what_to_mend() {
    let cases = [
        (r#"{"skills":["Keen Egde"]}"#, "unknown skill \"Keen Egde\"; did you mean \"Keen Edge\""),
        (r#"{"skills":["Might"]}"#, "\"Might\" is a tree; ask for a skill: \"Might (L)\", \"Might (M)\""),
        (r#"{"skills":[],"pin":{"head":"Mosshorn Mail"}}"#, "\"Mosshorn Mail\" is worn on the body, not the head"),
        (r#"{"skills":[],"pin":{"head":"A","HEAD":"B"}}"#, "invalid entry: found duplicate key"),
        (
            r#"{"skills":[],"exclude":["Mihgt Gem"]}"#,
            "unknown piece or decoration \"Mihgt Gem\"; did you mean \"Might Gem 1\"",
        ),
        (r#"{"skills":[],"weapon_slots":4}"#, "a weapon has 0 to 3 slots, not 4"),
        (
            r#"{"skills":[],"charms":[{"slots":0,"skills":{"Aim":100}}]}"#,
            "charm 0 (from 0): \"Aim\" must have from -99 to 99 points",
        ),
        (r#"{"skills":[],"min_resist":{"fire":1000}}"#, "the least fire resistance must be from -999 to 999"),
        (r#"{"skills":[],"class":"mage"}"#, "\"mage\" is not a class: use blademaster, gunner"),
        (r#"{"skills":[],"weapon_slot":1}"#, "there is no field \"weapon_slot\"; did you mean \"weapon_slots\""),
        (r#"{"skills":[],"hub":1,"hub":2}"#, "duplicate field `hub`"),
        (r#"{"skills":[],"version":2}"#, "this is version 2 of the format"),
        (r#"{"hub":1}"#, "missing field `skills`"),
    ];
    let game = Game::sample();
    for (text, message) in cases {
        let error = Query::from_json(text, 1)
            .and_then(|query| game.search(&query, &Options::default(), unwatched))
            .unwrap_err();
        assert!(error.cause.starts_with(message), "{error}");
    }
}

#[test]
fn names_are_accepted_in_any_language_case_and_width() {
    let game = Game::sample();
    let sets =
        |text: &str| game.search(&Query::from_json(text, 1).unwrap(), &Options::default(), unwatched).unwrap().sets;
    let clean = sets(r#"{"skills":["Might (L)","Deep Quiver"],"class":"gunner","pin":{"head":"Ashwolf Cap III"}}"#);
    assert_eq!(clean.len(), 10);
    assert_eq!(
        sets(r#"{"Skills":[" ＭＩＧＨＴ  （Ｌ）","大矢筒"],"CLASS":"Gunner","pin":{"Head":"灰狼の帽・極"}}"#),
        clean
    );
}

#[test]
fn a_pin_that_a_filter_rules_out_is_explained() {
    let game = Game::sample();
    let mut query = Query::new(["Might (S)", "Frailty"]);
    query.allow_compound = false;
    query.pin.insert(Part::Body, "Mosshorn Vest".to_owned());
    let conflicts = game.search(&query, &Options::default(), unwatched).unwrap().conflicts;
    assert_eq!(
        conflicts.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "Mosshorn Vest is pinned, but a blademaster cannot wear it",
            "Might (S) and Frailty are opposite ends of one tree"
        ]
    );
}

#[test]
fn stopped_work_is_marked_and_never_claims_that_nothing_fits() {
    let game = Game::sample();
    let query = Query::new(["Might (M)"]);
    let options = top(50_000, Sort::Defence);
    let stop_at = |steps: u64| {
        move |progress: Progress| {
            if progress.steps >= steps { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }
    };
    let at_once = game.search(&query, &options, stop_at(0)).unwrap();
    assert_eq!((at_once.verdict.feasible, at_once.verdict.proved, at_once.sets.len()), (None, false, 0));

    let later = game.search(&query, &options, stop_at(5_000)).unwrap();
    assert_eq!((later.verdict.feasible, later.verdict.proved), (Some(true), false));
    assert!(later.verdict.steps < 8_000 && later.sets.is_sorted_by_key(|set| -set.defence));
    assert!(later.sets.iter().all(|set| set.skills.iter().any(|skill| skill.tree == "Might" && skill.points >= 15)));

    let extra = game.extra(&query, &options, stop_at(0)).unwrap();
    let needs = game.charm_needs(&query, &options, stop_at(0)).unwrap();
    assert!([extra.verdict, needs.verdict].iter().all(|verdict| !verdict.proved && verdict.feasible.is_none()));
}
