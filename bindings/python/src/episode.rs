//! One game, played a decision at a time.

use minmaxer_wars_bot::BuiltIn;
use minmaxer_wars_engine::{IgnoredAction, Match, Player, Replay, Side, World};

use crate::commander::Commander;
use crate::observation;
use crate::request::Request;
use crate::settings::{Reward, Settings};

#[derive(Clone, Debug)]
enum Seat {
    Policy(Box<Commander>),
    BuiltIn(BuiltIn),
}

#[derive(Clone, Debug)]
pub struct Episode {
    pub settings: Settings,
    pub seed: u64,
    /// Each side's action that had no effect in the last step.
    ignored: [Option<IgnoredAction>; 2],
    game: Match,
    seats: [Seat; 2],
}

impl Episode {
    pub fn new(settings: &Settings, seed: u64) -> Self {
        let seats = settings.built_in.clone().map(|built_in| match built_in {
            Some((_, player)) => Seat::BuiltIn(player),
            None => Seat::Policy(Box::default()),
        });
        let game = Match::of_scenario(settings.rules, settings.scenario, seed);
        let mut episode = Self { settings: settings.clone(), seed, ignored: [None; 2], game, seats };
        episode.brief_policies();
        episode
    }

    pub fn world(&self) -> &World {
        self.game.world()
    }

    pub fn is_over(&self) -> bool {
        self.world().end().is_some() || self.world().tick() >= self.settings.ticks
    }

    /// The side that has won, once the game is over.
    pub fn winner(&self) -> Option<Side> {
        self.world().leader().filter(|_| self.is_over())
    }

    pub fn why_ignored(&self, side: Side) -> Option<&'static str> {
        self.ignored[side as usize].map(|ignored| ignored.reason.explanation())
    }

    /// Plays the ticks up to the next decision. Returns each side's reward.
    pub fn step(&mut self, requests: [Request; 2]) -> [f64; 2] {
        let before = self.standing();
        let mut requests = requests.map(Some);
        self.ignored = [None; 2];
        for _ in 0..self.settings.frame_skip {
            if self.is_over() {
                break;
            }
            let actions = Side::BOTH.map(|side| match &mut self.seats[side as usize] {
                Seat::BuiltIn(player) => player.act(self.game.view(side)),
                Seat::Policy(commander) => match requests[side as usize].take() {
                    Some(request) => commander.begin(request, self.game.view(side)),
                    None => commander.go_on(self.game.world().player(side).action_cooldown),
                },
            });
            self.game.step(actions);
            self.ignored = Side::BOTH.map(|side| self.world().ignored_action(side).or(self.ignored[side as usize]));
        }
        self.brief_policies();
        let after = self.standing();
        [after - before, before - after]
    }

    /// Writes what a policy's side sees into zeros.
    pub fn observe(&mut self, side: Side, out: &mut [f32]) {
        if let Seat::Policy(commander) = &self.seats[side as usize] {
            observation::write(self.game.view(side), commander, out);
        }
    }

    pub fn replay(&self) -> Replay {
        let built_in = self.settings.built_in.each_ref().map(Option::as_ref);
        let names = built_in.map(|seat| seat.map_or("python", |(name, _)| name));
        let settings = built_in.map(|seat| seat.map(|(_, player)| player.settings()).unwrap_or_default());
        self.game.replay(names).expect("a scenario's game has a replay").with_settings(settings)
    }

    /// The sum of player 1's rewards so far.
    fn standing(&self) -> f64 {
        let [first, second] = self.world().scores().map(f64::from);
        match (self.settings.reward, self.winner()) {
            (Reward::Score, _) => first - second,
            (Reward::Win, Some(Side::First)) => 1.0,
            (Reward::Win, Some(Side::Second)) => -1.0,
            (Reward::Win, None) => 0.0,
        }
    }

    fn brief_policies(&mut self) {
        for (side, seat) in Side::BOTH.into_iter().zip(&mut self.seats) {
            if let Seat::Policy(commander) = seat {
                commander.follow(self.game.view(side));
            }
        }
    }
}
