//! Feeds a recorded game to a bot, to find where it now acts otherwise.

use minmaxer_wars_engine::sketch::Drawings;
use minmaxer_wars_engine::{Action, Match, Replay, Side, Tick};
use serde::Serialize;

use crate::seat::Seat;
use crate::{CrashReason, Entrant, Error, Options};

/// A tick in which the bot's action is not the recorded one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The tick.
    pub tick: Tick,
    /// What the replay holds.
    pub recorded: Option<Action>,
    /// What the bot did.
    pub played: Option<Action>,
}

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
}

/// Shows a player one side of a recorded game, with no limit on its total time. The game keeps its recorded course
/// whatever the player does. Actions that the limit would drop are not recorded, and so are not compared.
///
/// # Errors
/// As [`Game::play`](crate::Game::play), or if the replay does not match its checksum.
pub fn repeat(replay: &Replay, side: Side, player: &Entrant, options: &Options) -> Result<Repetition, Error> {
    replay.play()?;
    let mut game = Match::new(replay.rules(), replay.seed());
    let mut seat = Seat::open(player, side, 0.0, options)?;
    let (mut repetition, mut drawings) = (Repetition::default(), Drawings::default());
    // The tick of a recorded crash is shown, since that is the one to debug, but it has no action to compare.
    let shown = replay.crash_tick(side).map_or(replay.ticks(), |tick| replay.ticks().min(tick + 1));
    for tick in 0..shown {
        options.start_tick(tick)?;
        let view = game.view(side);
        seat.tell(view, options)?;
        let played = seat.hear(view, options, &mut drawings)?.filter(|_| view.news().me.action_cooldown == 0);
        repetition.ticks += 1;
        if let Some((tick, crash)) = seat.crash() {
            (repetition.crash_tick, repetition.crash_reason) = (Some(*tick), Some(crash.reason));
            break;
        }
        let recorded = replay.action(side, tick);
        // As text, so that a bot that sends NaN again counts as doing the same.
        if format!("{played:?}") != format!("{recorded:?}") && replay.crash_tick(side) != Some(tick) {
            repetition.differences += 1;
            repetition.first_difference.get_or_insert(Difference { tick, recorded, played });
        }
        Side::BOTH.into_iter().filter(|&side| replay.crash_tick(side) == Some(tick)).for_each(|side| game.crash(side));
        game.step(Side::BOTH.map(|side| replay.action(side, tick)));
    }
    seat.close(&mut drawings);
    Ok(Repetition { same: repetition.differences == 0 && repetition.crash_tick.is_none(), ..repetition })
}
