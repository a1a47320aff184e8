//! What is reported, and stored, of a game. A field with a default is missing from folders of version 1.

use minmaxer_wars_engine::{End, IgnoredAction, RuleSet, Scenario, Tick};
use serde::{Deserialize, Serialize};

use crate::CrashReason;

/// What a facility is worth in a game that is stopped early, in vehicles.
const FACILITY_WORTH: f64 = 60.0;
/// What a point is worth in such a game, in vehicles.
const POINT_WORTH: f64 = 0.3;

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
    /// Where it started.
    #[serde(default)]
    pub scenario: Scenario,
    /// The checksum of its last state, as 16 hexadecimal digits.
    #[serde(default)]
    pub checksum: Option<String>,
}

impl GameResult {
    /// How well side 0 or 1 stands, from -1 to 1. Armies and facilities count too, for a game that was stopped early.
    pub fn margin(&self, side: usize) -> f64 {
        let standing = |side: usize| {
            let player = &self.players[side];
            POINT_WORTH * f64::from(player.score)
                + f64::from(player.vehicles)
                + FACILITY_WORTH * f64::from(player.facilities)
        };
        (standing(side) - standing(1 - side)) / (standing(side) + standing(1 - side)).max(1.0)
    }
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
    /// The tick and reason of each of those. A tournament keeps only the first few.
    #[serde(default)]
    pub ignored: Vec<IgnoredAction>,
    /// The last lines that it printed, if it crashed.
    #[serde(default)]
    pub last_output: Vec<String>,
    /// Its faulty `draw` lines, if there were any.
    #[serde(default)]
    pub bad_drawings: Option<BadDrawings>,
}

/// The lines of a bot that start `draw `, but cannot be drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BadDrawings {
    /// How many there were.
    pub count: u64,
    /// The first of them.
    pub first: String,
    /// What is wrong with it.
    pub cause: String,
}
