//! What a check finds.

use serde::Serialize;

use crate::{Tick, VehicleId};

/// The rule that a record and the engine disagree on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rule {
    /// A position differs, if only in its last bit.
    Position,
    /// A step was made into someone, or not made though the way was free.
    Collision,
    /// An order ended at another time.
    Order,
    /// A shot was missing, impossible or out of turn.
    Attack,
    /// The same for a repair.
    Repair,
    /// A health or a death differs.
    Durability,
    /// A score differs.
    Score,
}

/// One disagreement.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mismatch {
    /// The `tickIndex` of the record's line.
    pub tick: Tick,
    /// The vehicle concerned; none for a score.
    pub vehicle: Option<VehicleId>,
    /// The rule.
    pub rule: Rule,
    /// What the engine computed.
    pub expected: serde_json::Value,
    /// What the record says.
    pub actual: serde_json::Value,
}

/// The outcome of a check. Scores and deaths are computed, not copied.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether there was no mismatch.
    pub ok: bool,
    /// The ticks played.
    pub ticks: Tick,
    /// Both scores at the end.
    pub scores: [u32; 2],
    /// The exact positions that the record gives.
    pub positions_checked: u64,
    /// Those that the engine matches to the last bit.
    pub positions_exact: u64,
    /// Shots fired.
    pub shots: u64,
    /// Ticks of repair.
    pub repairs: u64,
    /// Vehicles destroyed.
    pub deaths: u64,
    /// Disagreements. One fault usually causes many more.
    pub mismatches: u64,
    /// The first of them.
    pub first_mismatch: Option<Mismatch>,
}
