//! The director, through its public interface.

mod adaptive;
mod config;
mod pacing;
mod paper;
mod plain;
mod protocol;
mod saves;
mod survival;
mod weights;

use minmaxer_director::{Config, Director, Outcome, RaidEnd, RaidPlan, RaidStart, Room};
use proptest::test_runner::{Config as Runs, RngSeed};

fn director(toml: &str) -> Director {
    Director::new(Config::from_toml(toml).unwrap()).unwrap()
}

/// Rooms along the x axis, each linked to the next.
fn chain(location: &str, rooms: &[(&str, f64)]) -> RaidStart {
    let start = rooms.iter().fold(RaidStart::new(location), |start, &(id, x)| start.room(Room::new(id, [x, 0.0, 0.0])));
    rooms.windows(2).fold(start, |start, pair| start.link(pair[0].0, pair[1].0))
}

/// A whole raid in one room.
fn raid(director: &mut Director, location: &str, outcome: Outcome, carried: f64) -> RaidPlan {
    let plan = director.start_raid(&chain(location, &[("a", 0.0)])).unwrap();
    director.end_raid(RaidEnd::new(outcome).carried(carried)).unwrap();
    plan
}

fn seeded(cases: u32) -> Runs {
    Runs { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Runs::default() }
}

#[track_caller]
fn assert_near(found: f64, wanted: f64) {
    assert!((found - wanted).abs() < 1e-9, "{found} is not {wanted}");
}
