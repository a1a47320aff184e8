//! What several fuzz targets do with an input that was accepted.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use minmaxer_armor::{Game, Options, Query};
use minmaxer_director::{Config, Director};
use minmaxer_diva::Chart;

pub const EVENTS: &[u8] = include_bytes!("../../crates/director/samples/events.jsonl");
/// The signature and version that come before a replay's zlib stream.
pub const REPLAY_HEADER: &[u8] = b"MMXWARS\x1A\x01\0";
pub static ARMOR_GAME: LazyLock<Game> = LazyLock::new(Game::sample);

/// Splits an input at its first zero bytes. Parts that it lacks are empty.
pub fn parts<const N: usize>(bytes: &[u8]) -> [&[u8]; N] {
    let mut parts = bytes.splitn(N, |&byte| byte == 0);
    std::array::from_fn(|_| parts.next().unwrap_or_default())
}

/// A chart that is read must survive being written as CSV.
pub fn read_chart(name: &str, bytes: &[u8]) {
    let Ok(chart) = Chart::read(name, bytes) else { return };
    let again = Chart::read("a.csv", chart.to_csv().as_bytes()).expect("a written chart reads");
    assert_eq!(again.rows(), chart.rows());
}

/// Prepares a search, and stops it after its first few thousand steps.
pub fn search_briefly(game: &Game, query: &Query) {
    let _ = game.search(query, &Options::default(), |progress| {
        if progress.steps < 2000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
}

/// Whatever a director is told, its save must open.
pub fn direct(mut director: Director, config: Config, events: &[u8]) {
    for (number, line) in (1..).zip(events.split(|&byte| byte == b'\n')) {
        director.answer(line, number);
    }
    Director::load(config, &director.save()).expect("a save that was just written opens");
}
