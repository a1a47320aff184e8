//! CodeWars in `minmaxer demo`.

use minmaxer_wars_arena::{Entrant, Game, Played};
use minmaxer_wars_bot::Weights;
use minmaxer_wars_engine::Tick;

use super::report::show;
use super::watch::watched;
use crate::failure::Outcome;
use crate::sample::Sample;

/// Long enough for captures and the first fights.
const TICKS: Tick = 4000;

fn opening() -> Outcome<Played> {
    let mut game = Game::new([Entrant::parse("bot")?, Entrant::parse("tornado")?]);
    game.conditions.ticks = Some(TICKS);
    watched(TICKS, None, |options| game.play(&options))
}

pub fn demo() -> Outcome {
    say!("The first fifth of a game: the bot against one dense ball of 500 vehicles, in fog.")?;
    show(&opening()?.result)?;
    say!("Try: minmaxer wars match bot tornado --replay game.mmwars")
}

pub fn samples() -> Outcome<Vec<Sample>> {
    Ok(vec![
        ("wars/opening.mmwars".to_owned(), opening()?.replay.to_bytes()),
        ("wars/weights.toml".to_owned(), Weights::default().to_toml().into_bytes()),
    ])
}
