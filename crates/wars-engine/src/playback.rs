//! Shows a recorded game to players again.

use serde::Serialize;

use crate::{Action, Match, Replay, Side, Tick, View, World};

/// A tick in which a player's action is not the recorded one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The tick.
    pub tick: Tick,
    /// What the replay holds.
    pub recorded: Option<Action>,
    /// What the player did.
    pub played: Option<Action>,
}

/// A replay, tick by tick, with the views that its players had. It keeps its recorded course whatever they do now.
#[derive(Clone, Debug)]
pub struct Playback {
    replay: Replay,
    game: Match,
}

impl Playback {
    /// Before the first tick.
    pub fn new(replay: Replay) -> Self {
        Self { game: Match::from_world(replay.opening()), replay }
    }

    /// The true state.
    pub fn world(&self) -> &World {
        self.game.world()
    }

    /// Whether every recorded tick has been played.
    pub fn is_over(&self) -> bool {
        self.world().tick() >= self.replay.ticks() || self.world().end().is_some()
    }

    /// What a side was shown in this tick; `None` after its crash or the game's end. The tick of the crash itself is
    /// shown, since that is the one to debug.
    pub fn view(&mut self, side: Side) -> Option<&View> {
        let is_shown = !self.is_over() && !self.world().player(side).crashed;
        is_shown.then(|| self.game.view(side))
    }

    /// Compares a player's answer to this tick's view with the recording. An action that the limit drops is never
    /// recorded, and neither is one in the tick of a crash, so those make no difference.
    pub fn compare(&self, side: Side, played: Option<Action>) -> Option<Difference> {
        let tick = self.world().tick();
        let played = played.filter(|_| self.world().may_act(side));
        let recorded = self.replay.action(side, tick);
        // As text, so that a player that sends NaN again counts as doing the same.
        let is_same = played == recorded || format!("{played:?}") == format!("{recorded:?}");
        (!is_same && self.replay.crash_tick(side) != Some(tick)).then_some(Difference { tick, recorded, played })
    }

    /// Plays the tick as it was recorded.
    pub fn step(&mut self) {
        let next = self.world().tick() + 1;
        self.replay.advance(&mut self.game.world, next);
    }
}
