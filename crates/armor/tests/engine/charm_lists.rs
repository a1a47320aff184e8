//! Players' lists of charms.

use minmaxer_armor::{Charm, CharmFormat, Game, Language};

use crate::{encodings, sample_file};

const LINES: &str = "#slots,tree,points,tree,points\n1,Might,3,,\n0,足さばき,4,Vigor,-6\n1,Might,3,,\n";

fn expected() -> Vec<Charm> {
    let might = Charm::new(1, [("Might", 3)]);
    vec![might.clone(), Charm::new(0, [("Footwork", 4), ("Vigor", -6)]), might]
}

/// The charms of a file, with their trees in English.
fn read(game: &Game, bytes: &[u8]) -> Vec<Charm> {
    let english =
        game.write_charms(&game.read_charms("box", bytes).unwrap().charms, CharmFormat::Json, Language::English);
    game.read_charms("box", english.unwrap().as_bytes()).unwrap().charms
}

#[test]
fn every_format_and_spelling_gives_the_same_charms() {
    let game = Game::sample();
    let texts = [
        LINES.to_owned(),
        LINES.replace(',', ";"),
        LINES.replace(',', "\t"),
        LINES.replace(',', "，").replace('3', "３").replace("Might", "ＭＩＧＨＴ"),
        LINES.replace('#', "[My charms]\n\n").replace(",,", "").replace(',', " , ").replace('4', "+4"),
        "石,1,剛力,3\n石,0,足さばき,4,活力,-6\n,1,剛力,3\n".to_owned(),
        serde_json::to_string_pretty(&expected()).unwrap().to_uppercase(),
        r#"{"version": 1.0, "charms": [{"slots": 1.0, "skills": {"Might": 3.0}},
            {"slots": 0.0, "skills": {"Footwork": 4.0, "Vigor": -6.0}}, {"slots": 1, "skills": {"Might": 3}}]}"#
            .to_owned(),
    ];
    for text in texts {
        for bytes in encodings(&text).into_iter().chain([text.clone().into_bytes()]) {
            assert_eq!(read(&game, &bytes), expected(), "{text}");
        }
    }
}

#[test]
fn version_1_of_the_json_list_opens_and_is_what_is_written() {
    let game = Game::sample();
    let frozen = include_str!("../frozen/charms-v1.json");
    assert_eq!(read(&game, frozen.as_bytes()), expected());
    assert_eq!(game.write_charms(&expected(), CharmFormat::Json, Language::English).unwrap(), frozen);
}

#[test]
fn the_sample_list_is_legal_and_survives_export() {
    let game = Game::sample();
    let list = game.read_charms("box", sample_file("charms.txt").as_bytes()).unwrap();
    assert_eq!((list.charms.len(), list.warnings), (60, Vec::new()));
    assert_eq!(
        read(&game, game.write_charms(&list.charms, CharmFormat::Athena, Language::Japanese).unwrap().as_bytes()),
        list.charms
    );
}

#[test]
fn a_bad_line_is_an_error_and_never_a_lost_charm() {
    let cases = [
        ("1,Might,3\n1,Mihgt,3", "line 2: unknown tree \"Mihgt\"; did you mean \"Might\""),
        ("1,Keen Edge,3", "line 1: \"Keen Edge\" is a skill, and a charm needs its tree: \"Edge\""),
        ("4,Might,3", "line 1: the slots in cell 1 must be a whole number from 0 to 3"),
        ("1,Might,3\nO,Might,3\n1,Might,2", "line 2: the slots in cell 1"),
        ("one,Might,three\n1,Might,3", "line 1: expected SLOTS,TREE,POINTS"),
        ("// mine\n[{\"slots\":1,\"skills\":{}}]", "line 2: expected SLOTS,TREE,POINTS"),
        ("1 Might 3", "line 1: expected SLOTS,TREE,POINTS"),
        ("Might,3\nEdge,2,Might,1", "line 1: expected SLOTS,TREE,POINTS[,TREE,POINTS], with the slots first"),
        ("Keen Edge,2", "line 1: expected SLOTS,TREE,POINTS[,TREE,POINTS], with the slots first"),
        ("1,Might", "line 1: the points in cell 3 must be a whole number"),
        ("1,Might,3,,4", "line 1: the points in cell 5 have no tree"),
        ("1,Might,3,Edge,1,Aim,1", "line 1: too many cells"),
        ("1,Might,3,剛力,1", "line 1: \"剛力\" is given twice"),
        ("1,Torso Up,1", "line 1: \"Torso Up\" can only be on the pieces of the tables"),
        ("1,Secret Arts,1", "line 1: \"Secret Arts\" can only be on the pieces of the tables"),
        ("[{\"slots\":1,\"skills\":{}},\n\n{\"slots\":1,\"skills\":{\"Zzz\":1}}]", "line 3: unknown tree \"Zzz\""),
        ("[{\"slots\":1,\"skill\":{}}]", "line 1, column 19: there is no field \"skill\"; did you mean \"skills\""),
        ("{\"version\":2,\"boxes\":[]}", "line 1, column 12: this is version 2 of the format"),
        (&"0,Might,1\n".repeat(20_001), "line 20001: too many rows"),
    ];
    let game = Game::sample();
    for (text, message) in cases {
        let error = game.read_charms("box", text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(&format!("box: {message}")), "{error}");
    }
}

#[test]
fn a_heading_and_an_impossible_charm_get_warnings() {
    let list = Game::sample().read_charms("box", b"My charms\n1,Might,3\n3,Might,30").unwrap();
    assert_eq!(
        (list.charms.len(), list.warnings.iter().map(|warning| warning.line()).collect()),
        (2, vec![Some(1), Some(3)])
    );
}

#[test]
fn an_empty_list_gets_a_warning() {
    assert_eq!(Game::sample().read_charms("box", b"").unwrap().warnings[0].to_string(), "box: this file has no charms");
}

#[test]
fn a_charm_is_beaten_only_by_one_that_is_nowhere_worse() {
    let game = Game::sample();
    let charms =
        game.read_charms("box", b"1,Might,3\n1,Might,3\n2,Might,4,Aim,-1\n0,Might,3,Aim,-2\n0,Edge,1").unwrap().charms;
    assert_eq!(game.beaten_by(&charms).unwrap(), [None, Some(0), None, Some(0), None]);
}

#[test]
fn a_typed_charm_starts_with_its_slots() {
    let game = Game::sample();
    assert_eq!(game.read_charm("1,Might,3"), Ok(Charm::new(1, [("Might", 3)])));
    for line in ["Might,3", "Mihgt,3,Edge,2", "Might,3,1"] {
        assert!(game.read_charm(line).unwrap_err().cause.starts_with("expected SLOTS,TREE,POINTS"), "{line}");
    }
}
