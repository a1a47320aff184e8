//! Feeds a recorded game to a bot, to find where it now acts otherwise.

use minmaxer_wars_engine::{Difference, Playback, Replay, Side, Tick};
use serde::Serialize;

use crate::seat::Seat;
use crate::{CrashReason, Entrant, Error, Options};

/// What became of a repetition.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Repetition {
    /// Whether the bot lasted and gave the recorded orders throughout.
    pub same: bool,
    /// The ticks that it was shown.
    pub ticks: Tick,
    /// In how many it acted otherwise.
    pub differences: u32,
    /// The first of those.
    pub first_difference: Option<Difference>,
    /// When it crashed, if it did.
    pub crash_tick: Option<Tick>,
    /// Of what kind.
    pub crash_reason: Option<CrashReason>,
    /// The same in words.
    pub crash_detail: Option<String>,
    /// The last lines that it printed, if it crashed.
    pub last_output: Vec<String>,
}

/// Shows a player one side of a recorded game, with no limit on its total time. The game keeps its recorded course
/// whatever the player does. Actions that the limit would drop are not recorded, and so are not compared.
///
/// # Errors
/// As [`Game::play`](crate::Game::play), or if the replay does not match its checksum.
pub fn repeat(replay: &Replay, side: Side, player: &Entrant, options: &Options) -> Result<Repetition, Error> {
    replay.play()?;
    let mut playback = Playback::new(replay.clone());
    let mut seat = Seat::open(player, side, 0.0, options)?;
    let mut repetition = Repetition::default();
    while let Some(view) = playback.view(side) {
        options.start_tick(view.tick())?;
        seat.tell(view, options)?;
        let played = seat.hear(view, options)?;
        repetition.ticks += 1;
        if seat.crash().is_some() {
            break;
        }
        if let Some(difference) = playback.compare(side, played) {
            repetition.differences += 1;
            repetition.first_difference.get_or_insert(difference);
        }
        playback.step();
    }
    let (_, printed) = seat.close();
    if let Some((tick, crash)) = seat.crash() {
        repetition.crash_tick = Some(*tick);
        repetition.crash_reason = Some(crash.reason);
        repetition.crash_detail = Some(crash.detail.clone());
        repetition.last_output = printed.last_lines();
    }
    Ok(Repetition { same: repetition.differences == 0 && repetition.crash_tick.is_none(), ..repetition })
}
