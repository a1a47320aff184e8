//! The tables that a game of raids uses: orders, vigilance, guards, points, rooms and equipment.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use crate::limits;

/// The sums that the player must bring in.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Orders {
    /// Rank with no equipment.
    #[default(0.8)]
    #[schemars(range(min = 0))]
    pub base_rank: f64,
    /// The first order, in money.
    #[default(100_000)]
    #[schemars(range(min = 1))]
    pub base_sum: u64,
    /// Most that chance adds or takes, in first orders.
    #[default(0.25)]
    #[schemars(range(min = 0))]
    pub noise: f64,
}

/// How wary a location is.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Vigilance {
    /// Heat of a rested location.
    #[default(-1)]
    #[schemars(range(min = -1, max = 0))]
    pub floor: i8,
}

/// The heist's parameters at levels 0 to 5. A game's own go in `[own_params.NAME]`.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct HeistParams {
    /// Factor on the wait before guards come.
    #[default([1.0, 0.8, 0.6, 0.4, 0.2, 0.0])]
    #[schemars(inner(range(min = 0)))]
    pub spawn_delay: [f64; 6],
    /// Chance of a guard being rerouted, under `paper`.
    #[default([0.0, 0.33, 0.66, 1.0, 1.0, 1.0])]
    #[schemars(inner(range(min = 0, max = 1)))]
    pub adapt_chance: [f64; 6],
    /// Chance of each attempt adding a guard.
    #[default([0.0, 0.0, 0.0, 0.25, 0.5, 1.0])]
    #[schemars(inner(range(min = 0, max = 1)))]
    pub extra_chance: [f64; 6],
    /// Attempts to add a guard.
    #[default([0, 0, 0, 1, 2, 3])]
    #[schemars(inner(range(min = 0, max = limits::GUARDS)))]
    pub extra_attempts: [u32; 6],
    /// Factor on the alarm's countdown.
    #[default([1.0, 0.85, 0.7, 0.55, 0.4, 0.25])]
    #[schemars(inner(range(min = 0)))]
    pub reinforcement_delay: [f64; 6],
    /// Factor on how fast guards move.
    #[default([1.0, 1.1, 1.2, 1.3, 1.4, 1.5])]
    #[schemars(inner(range(min = 0)))]
    pub speed: [f64; 6],
    /// Factor on how far guards see.
    #[default([1.0, 1.4, 1.8, 2.2, 2.6, 3.0])]
    #[schemars(inner(range(min = 0)))]
    pub sight_range: [f64; 6],
    /// Factor on how long guards look around.
    #[default([1.0, 1.2, 1.4, 1.6, 1.8, 2.0])]
    #[schemars(inner(range(min = 0)))]
    pub inspect_time: [f64; 6],
    /// Factor on how far guards sense without seeing.
    #[default([1.0, 1.2, 1.4, 1.6, 1.8, 2.0])]
    #[schemars(inner(range(min = 0)))]
    pub sense_radius: [f64; 6],
    /// Guards notice a door that has moved.
    #[default([false, false, true, true, true, true])]
    pub notices_doors: [bool; 6],
    /// Guards notice an item on the floor.
    #[default([false, false, false, true, true, true])]
    pub notices_items: [bool; 6],
    /// Guards notice an opened lock.
    #[default([false, false, false, false, true, true])]
    pub notices_lock_state: [bool; 6],
    /// Guards notice a lock that was tampered with.
    #[default([false, false, false, false, false, true])]
    pub notices_lock_level: [bool; 6],
}

/// What the player's actions add to a room's weight.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Points {
    /// First entry to a room in a raid, in points.
    #[default(0.5)]
    #[schemars(range(min = 0))]
    pub enter: f64,
    /// Entry after `rooms.reenter_after`, in points.
    #[default(0.1)]
    #[schemars(range(min = 0))]
    pub reenter: f64,
    /// First opening of a door, in points.
    #[default(1.0)]
    #[schemars(range(min = 0))]
    pub door: f64,
    /// Attempt on a lock, in points.
    #[default(1.0)]
    #[schemars(range(min = 0))]
    pub hack: f64,
    /// Setting off the alarm, in points.
    #[default(5.0)]
    #[schemars(range(min = 0))]
    pub alarm: f64,
    /// Opening a safe, in points.
    #[default(0.5)]
    #[schemars(range(min = 0))]
    pub safe: f64,
    /// Opening a drawer, in points.
    #[default(0.25)]
    #[schemars(range(min = 0))]
    pub drawer: f64,
    /// Picking something up, in points.
    #[default(0.05)]
    #[schemars(range(min = 0))]
    pub loot: f64,
}

/// How rooms are remembered and patrolled.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rooms {
    /// Whether a raid without rooms is a mistake.
    #[default(true)]
    pub required: bool,
    /// Seconds before an entry scores again.
    #[default(60.0)]
    #[schemars(range(min = 0))]
    pub reenter_after: f64,
    /// Points that an unused room loses in a raid.
    #[default(3.0)]
    #[schemars(range(min = 0))]
    pub forget: f64,
    /// Share of its weight that it keeps at least.
    #[default(0.5)]
    #[schemars(range(min = 0, max = 1))]
    pub keep_share: f64,
    /// Points under which an aged record is dropped.
    #[default(0.001)]
    #[schemars(range(min = 0))]
    pub prune_below: f64,
    /// Metres within which a room is a remembered one.
    #[default(2.5)]
    #[schemars(range(min = 0))]
    pub tolerance: f64,
    /// Points that an inferred weight loses per link.
    #[default(0.25)]
    #[schemars(range(min = 0))]
    pub attenuation: f64,
    /// Rooms on an adapted route.
    #[default(2)]
    #[schemars(range(min = 1))]
    pub route_rooms: u64,
}

/// A kind of equipment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Equipment {
    /// The level that the player starts with.
    #[serde(default = "usual_first_level")]
    pub first_level: u64,
    /// The rank that each level adds, from the first.
    #[schemars(inner(range(min = 0)))]
    pub rank: Vec<f64>,
}

fn usual_first_level() -> u64 {
    1
}

impl Equipment {
    /// A kind of equipment with a level for each `rank`.
    pub fn new(first_level: u64, rank: impl Into<Vec<f64>>) -> Self {
        Self { first_level, rank: rank.into() }
    }

    pub(crate) fn last_level(&self) -> u64 {
        self.first_level.saturating_add(self.rank.len() as u64 - 1)
    }
}
