//! What several fuzz targets do with an input that was accepted.

pub mod levels;

use std::ops::ControlFlow;
use std::sync::LazyLock;

use minmaxer_armor::{Game, Options, Query};
use minmaxer_director::{Config, Director};
use minmaxer_director_sim::{Bot, Campaign, GameKind, Persona, Survival};
use minmaxer_diva::{Chart, Difficulty, Rules, replay, solve_with};

pub const EVENTS: &[u8] = include_bytes!("../../crates/director/samples/events.jsonl");
/// The signature and version that come before a replay's zlib stream.
pub const REPLAY_HEADER: &[u8] = b"MMXWARS\x1A\x02\0";
const SHORT_CHART_ROWS: usize = 8;
pub static ARMOR_GAME: LazyLock<Game> = LazyLock::new(Game::sample);

/// Splits an input at its first zero bytes. Parts that it lacks are empty.
pub fn parts<const N: usize>(bytes: &[u8]) -> [&[u8]; N] {
    let mut parts = bytes.splitn(N, |&byte| byte == 0);
    std::array::from_fn(|_| parts.next().unwrap_or_default())
}

/// A chart that is read must survive being written as CSV. A short one is searched until the first progress report.
pub fn read_chart(name: &str, bytes: &[u8]) {
    let Ok(chart) = Chart::read(name, bytes) else { return };
    let again = Chart::read("a.csv", chart.to_csv().as_bytes()).expect("a written chart reads");
    assert_eq!(again.rows(), chart.rows());
    if chart.rows().len() <= SHORT_CHART_ROWS && chart.difficulty(Some(Difficulty::Extreme)).is_ok() {
        let rules = Rules::new(Difficulty::Extreme);
        let best = solve_with(&chart, &rules, &Default::default(), |_| ControlFlow::Break(())).expect("a chart solves");
        assert_eq!(replay(&chart, &rules, &best.route).expect("a solved route replays"), best.replay);
    }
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

/// Lets a simulated player take the first steps of a campaign.
pub fn play_briefly(game: &minmaxer_director_sim::Game) {
    if game.kind() == GameKind::Survival {
        return Survival::new(game, Persona::Wasteful, 7).play_until(1);
    }
    let mut campaign = Campaign::new(game, 7);
    let mut bot = Bot::new(Persona::Novice, 7);
    for _ in 0..24 {
        bot.advance(&mut campaign);
    }
}
