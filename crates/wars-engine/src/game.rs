//! A game between two players in one process.

use crate::sketch::Shape;
use crate::world::Lookout;
use crate::{Action, Replay, RuleSet, Scenario, Side, Tick, View, World};

/// A bot.
pub trait Player {
    /// Called once for every tick, in order. `None` is no action.
    fn act(&mut self, view: &View) -> Option<Action>;

    /// What the bot wants drawn about its last call of [`Player::act`]. Called only when someone is watching.
    fn sketch(&mut self) -> Vec<Shape> {
        Vec::new()
    }
}

/// A world, the view of each side, and the record of the actions so far.
#[derive(Clone, Debug)]
pub struct Match {
    pub(crate) world: World,
    lookouts: [Lookout; 2],
    /// Absent when the game started from a position of the caller's own, which a replay cannot describe.
    replay: Option<Replay>,
}

impl Match {
    /// A contest game.
    pub fn new(rules: RuleSet, seed: u64) -> Self {
        Self::of_scenario(rules, Scenario::Whole, seed)
    }

    /// A game from a scenario's start.
    pub fn of_scenario(rules: RuleSet, scenario: Scenario, seed: u64) -> Self {
        let replay = Replay::start(rules, scenario, seed);
        let game = Self::from_world(replay.opening());
        Self { replay: Some(replay), ..game }
    }

    /// A game from any position. It has no replay.
    pub fn from_world(world: World) -> Self {
        Self { lookouts: Side::BOTH.map(|side| Lookout::new(&world, side)), world, replay: None }
    }

    /// The true state.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// What a side sees now. Its news is the difference from the last time that this was asked.
    pub fn view(&mut self, side: Side) -> &View {
        self.lookouts[side as usize].look(&self.world)
    }

    /// Plays one tick.
    pub fn step(&mut self, actions: [Option<Action>; 2]) {
        if let Some(replay) = self.replay.as_mut().filter(|_| self.world.end().is_none()) {
            for (side, action) in Side::BOTH.into_iter().zip(actions) {
                if let Some(action) = action.filter(|_| self.world.may_act(side)) {
                    replay.record(side, self.world.tick(), action);
                }
            }
        }
        self.world.step(actions);
    }

    /// Marks a side's bot as crashed: it acts no more, and the game goes on.
    pub fn crash(&mut self, side: Side) {
        if let Some(replay) = &mut self.replay {
            replay.record_crash(side, self.world.tick());
        }
        self.world.crash(side);
    }

    /// Plays until the game ends or reaches tick `until`.
    pub fn play(&mut self, [first, second]: [&mut dyn Player; 2], until: Tick) {
        while self.world.end().is_none() && self.world.tick() < until {
            let actions = [first.act(self.view(Side::First)), second.act(self.view(Side::Second))];
            self.step(actions);
        }
    }

    /// The game so far under the players' names, unless it started [from any position](Match::from_world).
    pub fn replay(&self, names: [&str; 2]) -> Option<Replay> {
        self.replay.clone().map(|replay| replay.finish(names, &self.world))
    }
}
