//! Replays and drawings: they come back whole, the frozen ones still open, and damage is reported.

use std::io::{Read, Write};

use minmaxer_wars_engine::sketch::{Drawings, Figure, Shape};
use minmaxer_wars_engine::*;

use crate::chaos::{Dice, Wild};

const FROZEN_REPLAY: &[u8] = include_bytes!("../../samples/version-1.mmwars");
const FROZEN_DRAWINGS: &[u8] = include_bytes!("../../samples/version-1.mmwars.drawings");

fn wild_game(rules: RuleSet, seed: u64) -> Match {
    let mut game = Match::new(rules, seed);
    game.play([&mut Wild(Dice::new(seed)), &mut Wild(Dice::new(!seed))], 700);
    game.crash(Side::Second);
    game.play([&mut Wild(Dice::new(1)), &mut Wild(Dice::new(2))], 800);
    game
}

#[test]
fn a_replay_of_any_actions_gives_the_same_game() {
    for (seed, rules) in (5..).zip(RuleSet::ALL) {
        let game = wild_game(rules, seed);
        let bytes = game.replay(["first", "二番"]).unwrap().to_bytes();
        let replay = Replay::from_bytes(&bytes).unwrap();
        assert!(replay.play().unwrap().vehicles().eq(game.world().vehicles()));
        assert_eq!((replay.name(Side::Second), replay.crash_tick(Side::Second)), ("二番", Some(700)));
        assert_eq!(replay.to_bytes(), bytes);
    }
}

/// This is also the engine's signature: no change may alter the course of a stored game.
#[test]
fn the_frozen_replay_plays_to_its_checksum() {
    let world = Replay::from_bytes(FROZEN_REPLAY).unwrap().play().unwrap();
    assert_eq!((world.tick(), world.scores(), world.checksum()), (19485, [1521, 3540], 0xadab50553049fc6c));
}

#[test]
fn a_replay_with_another_seed_reports_the_mismatch() {
    let mut body = Vec::new();
    let original = wild_game(RuleSet::Round1, 1).replay(["a", "b"]).unwrap().to_bytes();
    flate2::read::ZlibDecoder::new(&original[10..]).read_to_end(&mut body).unwrap();
    body[2] ^= 1;
    let mut packer = flate2::write::ZlibEncoder::new(original[..10].to_vec(), flate2::Compression::fast());
    packer.write_all(&body).unwrap();
    let error = Replay::from_bytes(&packer.finish().unwrap()).unwrap().play().unwrap_err();
    assert!(error.to_string().starts_with("checksum mismatch"), "{error}");
}

#[test]
fn a_damaged_or_newer_replay_is_refused() {
    let bytes = wild_game(RuleSet::Round1, 2).replay(["a", "b"]).unwrap().to_bytes();
    let refusal = |bytes: &[u8]| Replay::from_bytes(bytes).unwrap_err().to_string();
    for cut in (0..bytes.len()).step_by(97).chain([bytes.len() - 1]) {
        assert!(refusal(&bytes[..cut]).starts_with("byte "));
    }
    let mut flipped = bytes.clone();
    flipped[bytes.len() / 2] ^= 0x10;
    assert!(refusal(&flipped).contains("damaged"));
    assert!(refusal(&[&bytes[..8], &[3, 0], &bytes[10..]].concat()).contains("version 3"));
    let mut bomb = flate2::write::ZlibEncoder::new(bytes[..10].to_vec(), flate2::Compression::fast());
    bomb.write_all(&vec![0; 5 << 20]).unwrap();
    assert!(refusal(&bomb.finish().unwrap()).starts_with("too big"));
}

#[test]
fn a_layer_shows_until_it_is_drawn_on_again() {
    let drawings = Drawings::from_bytes(FROZEN_DRAWINGS).unwrap();
    let counts = [9, 10, 29, 30].map(|tick| drawings.at(Side::First, tick).count());
    assert_eq!(counts, [0, 3, 3, 1]);
    let turned = Figure::Circle { centre: Point::new(924.0, 824.0), radius: 50.0 };
    assert_eq!(drawings.at(Side::Second, 20).next().unwrap().figure, turned);
    assert_eq!(Drawings::from_bytes(drawings.to_text().as_bytes()).unwrap(), drawings);
}

#[test]
fn only_well_formed_lines_are_drawings() {
    let (tick, shape) = Shape::from_printed("draw 7 notes text 1,5 2 #ff0000 fall  back\r\n").unwrap().unwrap();
    assert_eq!((tick, shape.to_string().as_str()), (7, "notes text 1.5 2 #ff0000 fall back"));
    assert_eq!(Shape::from_printed("drawing near"), None);
    for (line, cause) in [
        ("draw 7 a line 1 2 3", "missing"),
        ("draw 7 a circle NaN 1 1", "a number"),
        ("draw -1 a clear", "tick"),
        ("draw 7 line 1 2 3 4", "must follow the layer"),
        ("draw 7 a rect 1 2 3 4 red", "colour"),
    ] {
        assert!(Shape::from_printed(line).unwrap().unwrap_err().contains(cause), "{line}");
    }
    assert_eq!(Drawings::from_bytes(b"minmaxer-wars-drawings 1\n\n3 0 a clear\n").unwrap_err().line(), Some(3));
}

#[test]
fn a_game_of_version_1_keeps_the_selections_that_were_ignored_in_it() {
    let replay = Replay::from_bytes(include_bytes!("../../samples/version-1-wide-selection.mmwars")).unwrap();
    for replay in [Replay::from_bytes(&replay.to_bytes()).unwrap(), replay] {
        let world = replay.play().unwrap();
        assert_eq!((world.actions_sent(Side::First), world.actions_ignored(Side::First)), (4, 2));
        assert_eq!(world.vehicles().filter(|unit| unit.target.is_some()).count(), 100);
    }
}

#[test]
fn the_frozen_files_of_version_2_hold_their_scenario_settings_and_game() {
    let replay = Replay::from_bytes(include_bytes!("../../samples/version-2.mmwars")).unwrap();
    assert_eq!((replay.scenario(), replay.play().unwrap().tick()), (Scenario::Midgame, 40));
    assert!(replay.settings(Side::First).contains("caution=2") && replay.settings(Side::Second).is_empty());
    let drawings = Drawings::from_bytes(include_bytes!("../../samples/version-2.mmwars.drawings")).unwrap();
    assert_eq!(drawings.are_of(&replay), Some(true));
    assert_eq!(drawings.are_of(&Replay::from_bytes(FROZEN_REPLAY).unwrap()), Some(false));
    assert_eq!(Drawings::from_bytes(FROZEN_DRAWINGS).unwrap().are_of(&replay), None);
}

#[test]
fn a_playback_shows_each_side_what_it_saw_until_its_crash() {
    let mut playback = Playback::new(wild_game(RuleSet::Final, 3).replay(["a", "b"]).unwrap());
    let mut players = [Wild(Dice::new(3)), Wild(Dice::new(!3))];
    let mut shown = [0; 2];
    let mut differences = Vec::new();
    while !playback.is_over() {
        for side in Side::BOTH {
            let Some(view) = playback.view(side) else { continue };
            shown[side as usize] += 1;
            let action = players[side as usize].act(view);
            differences.extend(playback.compare(side, action).map(|difference| difference.tick));
        }
        playback.step();
    }
    // At tick 700 player 2 crashed, and another took player 1's seat.
    assert_eq!(shown, [800, 701]);
    assert!((700..720).contains(&differences[0]), "{differences:?}");
}

#[test]
fn the_tables_agree_with_the_game() {
    let game = wild_game(RuleSet::Round2, 4);
    let replay = game.replay(["a", "b"]).unwrap();
    let rows: Vec<_> = table::ticks(&replay, 1.try_into().unwrap()).filter(|row| row.player == Side::First).collect();
    let world = replay.play().unwrap();
    assert_eq!((rows.len(), rows[800].vehicles), (801, world.army_sizes()[0]));
    assert_eq!(rows.iter().filter(|row| row.action.is_some()).count() as u32, world.actions_sent(Side::First));
    assert_eq!(rows.iter().filter(|row| row.ignored.is_some()).count() as u32, world.actions_ignored(Side::First));
    assert!(rows.iter().all(|row| row.parameters.as_deref() != Some("null")));
    let last = table::vehicles(&replay, 300.try_into().unwrap()).filter(|row| row.tick == 800);
    assert!(last.map(|row| Point::new(row.x, row.y)).eq(world.vehicles().map(|unit| unit.position)));
}
