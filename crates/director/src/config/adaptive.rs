//! The tables of the `adaptive` policy: the level, the modes and the pacing.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

/// The easiest level, where the assist values apply in full.
pub const LOWEST_LEVEL: f64 = -3.0;
/// The hardest level.
pub const HIGHEST_LEVEL: f64 = 5.0;

/// The adaptive policy, from one attempt to the next.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Adaptive {
    /// Share of attempts that the player should win.
    #[default(0.75)]
    #[schemars(range(min = 0.01, max = 0.99))]
    pub target: f64,
    /// Log-odds of winning that one level takes.
    #[default(0.6)]
    #[schemars(range(min = 0.01, max = 10))]
    pub slope: f64,
    /// Base level of a new game.
    #[schemars(range(min = LOWEST_LEVEL, max = HIGHEST_LEVEL))]
    pub start_level: f64,
    /// Lowest base level.
    #[default(LOWEST_LEVEL)]
    #[schemars(range(min = LOWEST_LEVEL, max = HIGHEST_LEVEL))]
    pub min_level: f64,
    /// Highest base level; equal bounds freeze it.
    #[default(HIGHEST_LEVEL)]
    #[schemars(range(min = LOWEST_LEVEL, max = HIGHEST_LEVEL))]
    pub max_level: f64,
    /// Variance of the first skill estimate.
    #[default(1.5)]
    #[schemars(range(min = 0, max = 100))]
    pub start_variance: f64,
    /// Variance added each attempt; more reacts faster.
    #[default(0.03)]
    #[schemars(range(min = 0, max = 100))]
    pub drift: f64,
    /// Log-odds of skill kept beyond the bounds.
    #[default(1.0)]
    #[schemars(range(min = 0, max = 100))]
    pub skill_margin: f64,
    /// Levels of error that are left alone.
    #[default(0.6)]
    #[schemars(range(min = 0, max = 8))]
    pub dead_band: f64,
    /// Most levels moved by an attempt.
    #[default(0.5)]
    #[schemars(range(min = 0, max = 8))]
    pub max_step: f64,
    /// Most levels moved by an early attempt.
    #[default(1.0)]
    #[schemars(range(min = 0, max = 8))]
    pub early_step: f64,
    /// Attempts that count as early.
    #[default(5)]
    pub early_raids: u64,
    /// Fewest levels that a loss takes off.
    #[schemars(range(min = 0, max = 8))]
    pub loss_step: f64,
    /// How much the health left and the progress made count, beside winning.
    #[schemars(range(min = 0, max = 10))]
    pub grading: f64,
    /// How much each win above the target share adds to a result.
    #[schemars(range(min = 0, max = 1))]
    pub payback: f64,
    /// Log-odds of skill that a run of unexpected losses takes off at once.
    #[schemars(range(min = 0, max = 10))]
    pub surprise: f64,
    /// Levels taken off a place for each repeated loss there.
    #[schemars(range(min = 0, max = 8))]
    pub place_relief: f64,
    /// Share of a loss that is excused by having run out.
    #[schemars(range(min = 0, max = 1))]
    pub shortage_discount: f64,
    /// Whether changed parameter tables reopen the estimate.
    pub notice_patches: bool,
    /// Heat that a location gains by an escape from it.
    #[default(1.0)]
    #[schemars(range(min = 0, max = 100))]
    pub heat_gain: f64,
    /// Heat that it loses for a raid elsewhere.
    #[default(0.25)]
    #[schemars(range(min = 0, max = 100))]
    pub heat_cooling: f64,
    /// Levels added per unit of heat above 0.
    #[default(0.5)]
    #[schemars(range(min = 0, max = 8))]
    pub heat_surcharge: f64,
    /// Raids that make up the usual haul.
    #[default(8)]
    #[schemars(range(min = 1, max = 1000))]
    pub history: u64,
    /// Share of the median haul that is a light bag.
    #[default(0.25)]
    #[schemars(range(min = 0, max = 1))]
    pub light_share: f64,
    /// What a raid with a light bag counts for.
    #[default(0.25)]
    #[schemars(range(min = 0, max = 1))]
    pub light_weight: f64,
    /// Base level at which heat and light bags stop mattering.
    #[default(-1.5)]
    #[schemars(range(min = -100, max = -0.01))]
    pub exempt_level: f64,
    /// Reward gained per base level.
    #[default(0.2)]
    #[schemars(range(min = 0, max = 0.33))]
    pub reward_per_level: f64,
    /// Whether orders follow takings and stock, not rank.
    #[default(true)]
    pub orders: bool,
    /// Share of expected takings ordered.
    #[default(0.7)]
    #[schemars(range(min = 0, max = 100))]
    pub order_takings: f64,
    /// Share of the stock ordered.
    #[default(0.3)]
    #[schemars(range(min = 0, max = 100))]
    pub order_stock: f64,
    /// Smallest order, as a factor on the last.
    #[default(0.9)]
    #[schemars(range(min = 0, max = 100))]
    pub order_min: f64,
    /// Largest order, as a factor on the last.
    #[default(2.0)]
    #[schemars(range(min = 0, max = 100))]
    pub order_max: f64,
    /// Whether regular guards get new routes each raid.
    #[default(true)]
    pub routes: bool,
    /// Share of the draw by weight, not staleness.
    #[default(0.7)]
    #[schemars(range(min = 0, max = 1))]
    pub route_weight_share: f64,
    /// Factor on both delays at level -3.
    #[default(4.5)]
    #[schemars(range(min = 0, max = 100))]
    pub assist_delay: f64,
    /// Factor on `speed` at level -3.
    #[default(0.25)]
    #[schemars(range(min = 0, max = 100))]
    pub assist_speed: f64,
    /// Factor on `sight_range` at level -3.
    #[default(0.4)]
    #[schemars(range(min = 0, max = 100))]
    pub assist_sight: f64,
    /// Factor on `sense_radius` at level -3.
    #[default(0.5)]
    #[schemars(range(min = 0, max = 100))]
    pub assist_sense: f64,
    /// Locations that are harder than usual: name = log-odds.
    #[schemars(extend("additionalProperties" = {"type": "number", "minimum": -100, "maximum": 100}))]
    pub offsets: BTreeMap<String, f64>,
}

/// A difficulty that the player can choose. A key that is left out is that of `[adaptive]`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Mode {
    /// Share of attempts that the player should win.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0.01, max = 0.99))]
    pub target: Option<f64>,
    /// Lowest base level.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = LOWEST_LEVEL, max = HIGHEST_LEVEL))]
    pub min_level: Option<f64>,
    /// Highest base level.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = LOWEST_LEVEL, max = HIGHEST_LEVEL))]
    pub max_level: Option<f64>,
}

impl Mode {
    /// A mode with its own target and bounds.
    pub fn new(target: f64, min_level: f64, max_level: f64) -> Self {
        Self { target: Some(target), min_level: Some(min_level), max_level: Some(max_level) }
    }
}

/// The rhythm of tension and rest, under the adaptive policy. Intensity runs from 0 to 1.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Pacing {
    /// Whether there is any directive but `hold`.
    #[default(true)]
    pub enabled: bool,
    /// Whether tension and rest go on into the next attempt.
    pub carry_over: bool,
    /// Intensity gained per second while seen.
    #[default(0.25)]
    #[schemars(range(min = 0, max = 100))]
    pub seen_gain: f64,
    /// Intensity gained per second beside a guard.
    #[default(0.08)]
    #[schemars(range(min = 0, max = 100))]
    pub near_gain: f64,
    /// Metres at which a guard adds none.
    #[default(12.0)]
    #[schemars(range(min = 0))]
    pub near_distance: f64,
    /// Intensity gained per second for each enemy engaged.
    #[schemars(range(min = 0, max = 100))]
    pub threat_gain: f64,
    /// Intensity gained by losing a whole vital resource.
    #[schemars(range(min = 0, max = 100))]
    pub damage_gain: f64,
    /// Intensity lost per quiet second.
    #[default(0.03)]
    #[schemars(range(min = 0, max = 100))]
    pub decay: f64,
    /// Intensity that ends `build`.
    #[default(0.8)]
    #[schemars(range(min = 0, max = 1))]
    pub peak: f64,
    /// Intensity that ends `fade`.
    #[default(0.4)]
    #[schemars(range(min = 0, max = 1))]
    pub faded: f64,
    /// Fewest seconds of `sustain`.
    #[default(3.0)]
    #[schemars(range(min = 0))]
    pub sustain_min: f64,
    /// Most seconds of `sustain`.
    #[default(5.0)]
    #[schemars(range(min = 0))]
    pub sustain_max: f64,
    /// Fewest seconds of `relax`.
    #[default(30.0)]
    #[schemars(range(min = 0))]
    pub relax_min: f64,
    /// Most seconds of `relax`.
    #[default(45.0)]
    #[schemars(range(min = 0))]
    pub relax_max: f64,
    /// Intensity under which play is dull.
    #[default(0.2)]
    #[schemars(range(min = 0, max = 1))]
    pub dull_below: f64,
    /// Dull seconds before an enemy is sent near.
    #[default(60.0)]
    #[schemars(range(min = 0))]
    pub press_after: f64,
}
