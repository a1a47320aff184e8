//! One refereed game.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use minmaxer_wars_engine::sketch::Drawings;
use minmaxer_wars_engine::{End, Replay, RuleSet, Side, Tick};
use serde::{Deserialize, Serialize};

use crate::entrant::thread_time;
use crate::error::check_stop;
use crate::seat::{CONTEST_CPU_SECONDS, CrashReason, Seat};
use crate::{Entrant, Error, Position};

/// What all the games of a tournament share.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Conditions {
    /// The rule set.
    pub rules: RuleSet,
    /// Stops after so many ticks and scores the game as it stands. Bots are still told 20,000.
    pub ticks: Option<Tick>,
    /// The CPU seconds of an outside bot. Its wall time scales with this, and 0 lifts both limits.
    pub cpu_limit: f64,
}

impl Default for Conditions {
    fn default() -> Self {
        Self { rules: RuleSet::Final, ticks: None, cpu_limit: CONTEST_CPU_SECONDS }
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
    /// Where it starts.
    pub position: Position,
}

/// How to watch a game. None of this changes its course.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// Keeps what outside bots print, as `player1.txt` and `player2.txt` in this folder.
    pub bot_output: Option<&'a Path>,
    /// Collects what outside bots draw.
    pub drawings: bool,
    /// Collects the built-in bot's explanations, as drawings.
    pub explanations: bool,
    /// Ends the work with [`Error::Interrupted`] when it is raised.
    pub stop: Option<&'a AtomicBool>,
    /// Called before each tick.
    pub on_tick: Option<&'a dyn Fn(Tick)>,
    /// Called with the port when a `listen` player is ready for its bot.
    pub on_listen: Option<&'a dyn Fn(u16)>,
}

impl Options<'_> {
    pub(crate) fn check_stop(&self) -> Result<(), Error> {
        check_stop(self.stop)
    }

    pub(crate) fn start_tick(&self, tick: Tick) -> Result<(), Error> {
        self.on_tick.inspect(|report| report(tick));
        self.check_stop()
    }
}

/// A finished game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// How it went.
    pub result: GameResult,
    /// Its record, unless it started from a staged position.
    pub replay: Option<Replay>,
    /// What the bots drew, as far as the [`Options`] asked for it.
    pub drawings: Drawings,
}

/// How a game went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameResult {
    /// The rule set.
    pub rules: RuleSet,
    /// The seed.
    pub seed: u64,
    /// The ticks played.
    pub ticks: Tick,
    /// Both scores.
    pub scores: [u32; 2],
    /// An index into `scores` and `players`, or none for a draw.
    pub winner: Option<usize>,
    /// Why it ended.
    pub end: End,
    /// Player 1 and player 2.
    pub players: [PlayerResult; 2],
    /// The CPU time of the rules.
    pub engine_seconds: f64,
}

/// How a game went for one player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayerResult {
    /// Its name.
    pub name: String,
    /// Its points.
    pub score: u32,
    /// User and system time: of the process and its children, or of a built-in player's own code.
    pub cpu_seconds: f64,
    /// Whether it crashed, which is no forfeit.
    pub crashed: bool,
    /// When.
    pub crash_tick: Option<Tick>,
    /// Of what kind.
    pub crash_reason: Option<CrashReason>,
    /// The same in words.
    pub crash_detail: Option<String>,
    /// Its vehicles at the end.
    pub vehicles: u32,
    /// Its facilities at the end.
    pub facilities: u32,
    /// The actions that it sent.
    pub actions: u32,
    /// Those that were invalid or over the limit.
    pub ignored_actions: u32,
}

impl Game {
    /// A whole game under the final's rules and limits, with seed 1.
    pub fn new(players: [Entrant; 2]) -> Self {
        Self { players, conditions: Conditions::default(), seed: 1, position: Position::Whole }
    }

    /// Plays the game. Every process that it starts has ended when this returns.
    ///
    /// # Errors
    /// If a command cannot be started, a port or file cannot be opened, or the game is interrupted.
    pub fn play(&self, options: &Options) -> Result<Played, Error> {
        let mut game = self.position.start(self.conditions.rules, self.seed)?;
        let open = |side: Side| Seat::open(&self.players[side as usize], side, self.conditions.cpu_limit, options);
        let mut seats = [open(Side::First)?, open(Side::Second)?];
        let (mut drawings, mut engine_time) = (Drawings::default(), Duration::ZERO);
        while game.world().end().is_none() && self.conditions.ticks.is_none_or(|last| game.world().tick() < last) {
            options.start_tick(game.world().tick())?;
            // Both are told before either is heard, so that outside bots think at the same time.
            for (side, seat) in Side::BOTH.into_iter().zip(&mut seats) {
                seat.tell(game.view(side), options)?;
            }
            let mut actions = [None; 2];
            for (side, seat) in Side::BOTH.into_iter().zip(&mut seats) {
                actions[side as usize] = seat.hear(game.view(side), options, &mut drawings)?;
                if seat.crash().is_some() {
                    game.crash(side);
                }
            }
            let start = thread_time();
            game.step(actions);
            engine_time += thread_time().saturating_sub(start);
        }
        let world = game.world();
        let players = Side::BOTH.map(|side| {
            let seat = &mut seats[side as usize];
            let cpu_seconds = seat.close(&mut drawings).as_secs_f64();
            PlayerResult {
                name: self.players[side as usize].name().to_owned(),
                score: world.scores()[side as usize],
                cpu_seconds,
                crashed: seat.crash().is_some(),
                crash_tick: seat.crash().map(|(tick, _)| *tick),
                crash_reason: seat.crash().map(|(_, crash)| crash.reason),
                crash_detail: seat.crash().map(|(_, crash)| crash.detail.clone()),
                vehicles: world.army_sizes()[side as usize],
                facilities: world.facilities().iter().filter(|facility| facility.owner == Some(side)).count() as u32,
                actions: world.actions_sent(side),
                ignored_actions: world.actions_ignored(side),
            }
        });
        let result = GameResult {
            rules: self.conditions.rules,
            seed: self.seed,
            ticks: world.tick(),
            scores: world.scores(),
            winner: world.leader().map(|side| side as usize),
            end: world.end().unwrap_or(End::Ticks),
            players,
            engine_seconds: engine_time.as_secs_f64(),
        };
        Ok(Played { result, replay: game.replay(self.players.each_ref().map(Entrant::name)), drawings })
    }
}
