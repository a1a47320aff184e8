//! What the director tells a game. Each type serialises to the fields of its JSON reply.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::pacing::Pace;
use crate::params::Params;
use crate::supply::Gifts;
use crate::why::Why;

/// The next sum that the player must bring in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Order {
    /// Counts from 1.
    pub number: u64,
    /// The player's rank by equipment.
    pub rank: f64,
    /// The random part of the multiplier's growth.
    pub noise: f64,
    /// The sum as a multiple of the first order's.
    pub multiplier: f64,
    /// The sum to ask for.
    pub sum: u64,
    /// How it was reached.
    pub why: Vec<Why>,
}

/// How to play the raid or attempt that is starting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct RaidPlan {
    /// How wary the location is, 0 to 5. Fit to show to the player.
    pub vigilance: u8,
    /// The level played, -3 to 5.
    pub level: f64,
    /// The level that suits the player, before the location's surcharge and offset. It is `level` outside `adaptive`.
    pub base_level: f64,
    /// Scale loot or score by this.
    pub reward: f64,
    /// The parameters at this level.
    pub params: Params,
    /// The rooms, in the event's order.
    pub rooms: Vec<RoomWeight>,
    /// The regular guards, then the extra ones.
    pub guards: Vec<Guard>,
    /// How it was reached.
    pub why: Vec<Why>,
}

/// How much of the player's past activity lies in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct RoomWeight {
    /// The room's id.
    pub id: String,
    /// 0 or more.
    pub weight: f64,
    /// Where the weight came from. Absent at the end of a raid.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

/// Where a room's weight came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Source {
    /// A room stood at this place in an earlier raid.
    Saved,
    /// From the saved rooms around it.
    Inferred,
    /// No saved room can be reached from it.
    None,
}

/// A guard's orders.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Guard {
    /// Whether the game should add this guard to its regular ones.
    pub extra: bool,
    /// Whether `rooms` replaces the game's own route.
    pub adapted: bool,
    /// Ids of the rooms to walk between.
    pub rooms: Vec<String>,
}

/// What a raid changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Debrief {
    /// The location's vigilance after the raid.
    pub vigilance: u8,
    /// The rooms' new weights.
    pub rooms: Vec<RoomWeight>,
    /// How they were reached.
    pub why: Vec<Why>,
}

/// The state of the game in brief.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Status {
    /// The player's rank by equipment.
    pub rank: f64,
    /// Orders issued so far.
    pub orders: u64,
    /// Whether a raid is open.
    pub in_raid: bool,
    /// The vigilance of every location ever raided.
    #[cfg_attr(feature = "browser", tsify(type = "Record<string, number>"))]
    pub vigilance: BTreeMap<String, u8>,
    /// The level of the open attempt, or between attempts the base level.
    pub level: f64,
    /// The mode in force. It is left out if none was chosen and none has the values of `[adaptive]`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mode: Option<String>,
    /// The estimate of the player's skill, as the log-odds of winning at level 0.
    pub skill: f64,
    /// The standard deviation of that estimate.
    pub uncertainty: f64,
}

/// How to play on after a change of mode.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ModeChange {
    /// The level of the open attempt, or between attempts the base level.
    pub level: f64,
    /// The parameters at this level.
    pub params: Params,
    /// How it was reached.
    pub why: Vec<Why>,
}

/// The answer to any [`Event`](crate::Event).
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reply<'a> {
    /// To `equip`.
    #[non_exhaustive]
    Equip {
        /// The rank now.
        rank: f64,
    },
    /// To `order`.
    Order(Order),
    /// To `raid_start`.
    RaidStart(RaidPlan),
    /// To `activity`.
    #[non_exhaustive]
    Activity {
        /// The room's total in this raid.
        points: f64,
    },
    /// To `tick`.
    Tick(Pace<'a>),
    /// To `raid_end`.
    RaidEnd(Debrief),
    /// To `status`.
    Status(Status),
    /// To `supply`.
    Supply(Gifts<'a>),
    /// To `mode`.
    Mode(ModeChange),
}

impl Reply<'_> {
    /// Whether a game should save the director now. The frequent events, and `status`, are not worth it.
    pub fn is_save_due(&self) -> bool {
        !matches!(self, Self::Activity { .. } | Self::Tick(_) | Self::Supply(_) | Self::Status(_))
    }
}
