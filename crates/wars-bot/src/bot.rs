//! The bot as a player.

use std::time::Duration;

use minmaxer_wars_engine::sketch::Shape;
use minmaxer_wars_engine::{Action, Difference, Playback, Player, Replay, Side, Tick, View};

use crate::Weights;
use crate::explain::Explanation;
use crate::mind::Mind;

/// Its drawings are renewed for each order, and at least this often.
const SKETCH_EVERY: Tick = 30;

/// The bot.
#[derive(Clone, Debug)]
pub struct Bot {
    weights: Weights,
    /// From its first tick.
    mind: Option<Mind>,
    clock: Option<fn() -> Duration>,
    sketched: Option<Tick>,
}

impl Bot {
    /// Tells this bot's play from that of other releases. It is made of the checksums of some fixed games, which a
    /// test plays: a refactoring or a speed-up must leave it unchanged.
    pub const SIGNATURE: u64 = 0x5063_7647_ee9c_e430;

    /// A bot for one game.
    pub fn new(weights: Weights) -> Self {
        Self { weights, mind: None, clock: None, sketched: None }
    }

    /// The bot with the weights that played a side of a recorded game; `None` if another player did. A replay of
    /// version 1 holds only the player's name.
    pub fn of_recorded(replay: &Replay, side: Side) -> Option<Self> {
        let settings = replay.settings(side);
        let is_named = replay.name(side).split(':').next().is_some_and(|head| minmaxer_text::canonical(head) == "bot");
        let weights = Weights::from_list(settings).ok().filter(|_| is_named || !settings.is_empty());
        weights.map(Self::new)
    }

    /// Gives it a clock of CPU time, as a last guard for a machine so slow that the counted work would break the time
    /// limit. The guard changes nothing until the bot is on course for 100 s; after that, games no longer repeat.
    #[must_use]
    pub fn with_clock(self, clock: fn() -> Duration) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// Its weights.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// What it believes now, and why it gave its last order; `None` before its first tick.
    pub fn explanation(&self) -> Option<Explanation> {
        self.mind.as_ref().map(Explanation::of)
    }

    /// Shows it one side of a recorded tick. It repeats exactly, so it thinks what it thought then.
    ///
    /// # Errors
    /// If it acts otherwise, which shows that another bot played the game.
    pub fn relive(&mut self, playback: &mut Playback, side: Side) -> Result<(), Difference> {
        let Some(view) = playback.view(side) else { return Ok(()) };
        let action = self.act(view);
        playback.compare(side, action).map_or(Ok(()), Err)
    }

    /// The last tick that it saw, and that of its last order.
    pub(crate) fn ticks(&self) -> Option<(Tick, Option<Tick>)> {
        self.mind.as_ref().map(|mind| (mind.tick, mind.decision.as_ref().map(|decision| decision.tick)))
    }
}

impl Player for Bot {
    fn act(&mut self, view: &View) -> Option<Action> {
        if let Some(mind) = &mut self.mind {
            mind.follow(view);
        }
        let mind = self.mind.get_or_insert_with(|| Mind::new(view, &self.weights));
        if mind.begin_turn(view) {
            let read_clock = || self.clock.map_or(Duration::ZERO, |clock| clock());
            let start = read_clock();
            mind.take_turn(view);
            mind.schedule.time_used += read_clock().saturating_sub(start);
        }
        mind.orders.next(view)
    }

    fn sketch(&mut self) -> Vec<Shape> {
        let Some((now, decided)) = self.ticks() else { return Vec::new() };
        if self.sketched.is_some_and(|tick| decided <= Some(tick) && now < tick + SKETCH_EVERY) {
            return Vec::new();
        }
        self.sketched = Some(now);
        self.explanation().map(|explanation| explanation.shapes()).unwrap_or_default()
    }
}
