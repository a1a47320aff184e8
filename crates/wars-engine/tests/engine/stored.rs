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
    body[1] ^= 1;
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
    assert!(refusal(&[&bytes[..8], &[2, 0], &bytes[10..]].concat()).contains("version 2"));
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
    let (tick, shape) = Shape::from_printed("draw 7 notes text 1,5 2 #ff0000 fall  back\r\n").unwrap();
    assert_eq!((tick, shape.to_string().as_str()), (7, "notes text 1.5 2 #ff0000 fall back"));
    for line in
        ["drawing near", "draw 7 a line 1 2 3", "draw 7 a circle NaN 1 1", "draw -1 a clear", "draw 7 a rect 1 2 3 4 5"]
    {
        assert_eq!(Shape::from_printed(line), None, "{line}");
    }
    assert_eq!(Drawings::from_bytes(b"minmaxer-wars-drawings 1\n\n3 0 a clear\n").unwrap_err().line(), Some(3));
}
