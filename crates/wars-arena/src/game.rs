//! One refereed game.

use std::time::Duration;

use minmaxer_wars_engine::sketch::Drawings;
use minmaxer_wars_engine::{End, IgnoredAction, Match, Replay, RuleSet, Scenario, Side, Tick, World};
use serde::{Deserialize, Serialize};

use crate::entrant::thread_time;
use crate::seat::{CONTEST_CPU_SECONDS, Seat};
use crate::{Entrant, Error, GameResult, Options, PlayerResult};

/// What all the games of a tournament share.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Conditions {
    /// The rule set.
    pub rules: RuleSet,
    /// Where the game starts.
    #[serde(default)]
    pub scenario: Scenario,
    /// Stops after so many ticks, rather than the scenario's, and scores the game as it stands. Bots are still told
    /// 20,000.
    pub ticks: Option<Tick>,
    /// The CPU seconds of an outside bot. Its wall time scales with this, and 0 lifts both limits.
    pub cpu_limit: f64,
}

impl Default for Conditions {
    fn default() -> Self {
        Self { rules: RuleSet::Final, scenario: Scenario::Whole, ticks: None, cpu_limit: CONTEST_CPU_SECONDS }
    }
}

impl Conditions {
    /// The most ticks that a game lasts.
    pub fn length(&self) -> Tick {
        self.ticks.unwrap_or(self.scenario.ticks()).min(Scenario::Whole.ticks())
    }
}

/// A game to be played. Between built-in players, its result is a pure function of this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Game {
    /// Player 1 and player 2.
    pub players: [Entrant; 2],
    /// The rules and limits.
    pub conditions: Conditions,
    /// Decides the map, the armies and every draw.
    pub seed: u64,
}

/// A finished game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// How it went.
    pub result: GameResult,
    /// Its record.
    pub replay: Replay,
    /// What the bots drew, as far as the [`Options`] asked for it.
    pub drawings: Drawings,
    /// The first 8 MiB that each bot printed, if the [`Options`] asked for it.
    pub output: [String; 2],
}

impl Game {
    /// A whole game under the final's rules and limits, with seed 1.
    pub fn new(players: [Entrant; 2]) -> Self {
        Self { players, conditions: Conditions::default(), seed: 1 }
    }

    /// Plays the game. Every process that it starts has ended when this returns.
    ///
    /// # Errors
    /// If a command cannot be started, a port or file cannot be opened, or the game is interrupted.
    pub fn play(&self, options: &Options) -> Result<Played, Error> {
        let Conditions { rules, scenario, cpu_limit, .. } = self.conditions;
        let mut game = Match::of_scenario(rules, scenario, self.seed);
        let open = |side: Side| Seat::open(&self.players[side as usize], side, cpu_limit, options);
        let mut seats = [open(Side::First)?, open(Side::Second)?];
        let mut ignored = [Vec::new(), Vec::new()];
        let mut engine_time = Duration::ZERO;
        while game.world().end().is_none() && game.world().tick() < self.conditions.length() {
            options.start_tick(game.world().tick())?;
            // Both are told before either is heard, so that outside bots think at the same time.
            for (side, seat) in Side::BOTH.into_iter().zip(&mut seats) {
                seat.tell(game.view(side), options)?;
            }
            let mut actions = [None; 2];
            for (side, seat) in Side::BOTH.into_iter().zip(&mut seats) {
                actions[side as usize] = seat.hear(game.view(side), options)?;
                if seat.crash().is_some() {
                    game.crash(side);
                }
            }
            let start = thread_time();
            game.step(actions);
            engine_time += thread_time().saturating_sub(start);
            for side in Side::BOTH {
                ignored[side as usize].extend(game.world().ignored_action(side));
            }
        }
        let world = game.world();
        let mut drawings = Drawings::default();
        let [(first, first_output), (second, second_output)] = Side::BOTH.map(|side| {
            let ignored = std::mem::take(&mut ignored[side as usize]);
            self.close(&mut seats[side as usize], side, world, ignored, &mut drawings)
        });
        let result = GameResult {
            rules,
            seed: self.seed,
            ticks: world.tick(),
            scores: world.scores(),
            winner: world.leader().map(|side| side as usize),
            end: world.end().unwrap_or(End::Ticks),
            players: [first, second],
            engine_seconds: engine_time.as_secs_f64(),
            scenario,
            checksum: Some(format!("{:016x}", world.checksum())),
        };
        let replay = game.replay(self.players.each_ref().map(Entrant::name)).expect("a scenario's game has a replay");
        let replay = replay.with_settings(self.players.each_ref().map(Entrant::settings));
        Ok(Played { result, drawings: drawings.of_game(&replay), replay, output: [first_output, second_output] })
    }

    /// Ends a player's game. Returns how it went, and what the player printed.
    fn close(
        &self,
        seat: &mut Seat,
        side: Side,
        world: &World,
        ignored: Vec<IgnoredAction>,
        drawings: &mut Drawings,
    ) -> (PlayerResult, String) {
        let (cpu_time, printed) = seat.close();
        let crash = seat.crash();
        let result = PlayerResult {
            name: self.players[side as usize].name().to_owned(),
            score: world.scores()[side as usize],
            cpu_seconds: cpu_time.as_secs_f64(),
            crashed: crash.is_some(),
            crash_tick: crash.map(|(tick, _)| *tick),
            crash_reason: crash.map(|(_, crash)| crash.reason),
            crash_detail: crash.map(|(_, crash)| crash.detail.clone()),
            vehicles: world.army_sizes()[side as usize],
            facilities: world.facilities_owned(side),
            actions: world.actions_sent(side),
            ignored_actions: world.actions_ignored(side),
            ignored,
            last_output: if crash.is_some() { printed.last_lines() } else { Vec::new() },
            bad_drawings: printed.bad_drawings,
        };
        drawings.take_side(side, printed.drawings);
        (result, printed.text)
    }
}
