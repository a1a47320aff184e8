//! Every number that the director uses. [`Config::to_toml`] prints each with its meaning, unit and limits.

mod check;
mod item;
mod keys;
mod presets;
mod print;
mod read;
mod tidy;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The easiest level, where the assist values apply in full.
pub const LOWEST_LEVEL: f64 = -3.0;
/// The hardest level.
pub const HIGHEST_LEVEL: f64 = 5.0;

/// The version of the TOML format.
const VERSION: u64 = 1;

/// How the director adapts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Policy {
    /// Nothing adapts: level 0 and the game's own routes.
    Fixed,
    /// The published method: orders follow equipment, and a location grows wary as it is raided.
    Paper,
    /// The level follows the player's measured skill. Recommended.
    Adaptive,
}

impl Policy {
    /// Every policy, from the plainest.
    pub const ALL: &'static [Self] = &[Self::Fixed, Self::Paper, Self::Adaptive];

    /// The name in configs and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fixed => "fixed",
            Self::Paper => "paper",
            Self::Adaptive => "adaptive",
        }
    }
}

/// The whole configuration. Start from [`Config::heist`], [`Config::missions`] or [`Config::from_toml`], then change
/// fields as you like: [`Director::new`](crate::Director::new) checks them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Config {
    /// How the director adapts.
    pub policy: Policy,
    /// Starts the random numbers of a new game.
    pub seed: u64,
    /// Whether plans carry the 13 `params`. Without them there are no extra guards, nor adapted ones under `paper`.
    pub heist_params: bool,
    /// The sums that the player must bring in.
    pub orders: Orders,
    /// The lowest heat of a location: -1 or 0.
    pub vigilance_floor: i8,
    /// The heist's 13 parameters. Their values may change, their names and kinds may not.
    pub params: Vec<Parameter>,
    /// The game's own parameters.
    pub own_params: Vec<Parameter>,
    /// What the built-in actions add to a room's weight.
    pub points: Points,
    /// The game's own actions, and what each adds to a room's weight; 0 or more.
    pub own_actions: BTreeMap<String, f64>,
    /// How rooms are remembered and patrolled.
    pub rooms: Rooms,
    /// The `adaptive` policy from raid to raid.
    pub adaptive: Adaptive,
    /// The `adaptive` policy within a raid.
    pub pacing: Pacing,
    /// The kinds of equipment that make up rank.
    pub equipment: BTreeMap<String, Equipment>,
}

/// The `[orders]` table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Orders {
    /// Rank with no equipment; 0 or more.
    pub base_rank: f64,
    /// The first order, in money; 1 or more.
    pub base_sum: u64,
    /// The most that chance adds to or takes from an order, in first orders; 0 or more.
    pub noise: f64,
}

/// What sort of value a [`Parameter`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParamKind {
    /// Real, and interpolated between levels.
    Number,
    /// Whole.
    Count,
    /// 0 for off, 1 for on.
    Switch,
}

/// A quantity of the game that changes with the level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    /// Its name in plans.
    pub name: String,
    /// What sort of value it has.
    pub kind: ParamKind,
    /// Its values at levels 0 to 5.
    pub values: [f64; 6],
    /// An own parameter's value at level -3. `None` keeps that of level 0.
    pub assist: Option<f64>,
}

impl Parameter {
    /// A parameter that does not change below level 0.
    pub fn new(name: impl Into<String>, kind: ParamKind, values: [f64; 6]) -> Self {
        Self { name: name.into(), kind, values, assist: None }
    }

    /// Sets the value at level -3.
    #[must_use]
    pub fn assist(self, value: f64) -> Self {
        Self { assist: Some(value), ..self }
    }
}

/// The `[points]` table. Each is 0 or more.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Points {
    /// The first entry to a room in a raid.
    pub enter: f64,
    /// An entry more than [`Rooms::reenter_after`] after the last one that scored.
    pub reenter: f64,
    /// A door's first opening.
    pub door: f64,
    /// An attempt on a lock.
    pub hack: f64,
    /// Setting off the alarm.
    pub alarm: f64,
    /// Opening a safe.
    pub safe: f64,
    /// Opening a drawer.
    pub drawer: f64,
    /// Picking something up.
    pub loot: f64,
}

/// The `[rooms]` table. Numbers are 0 or more.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rooms {
    /// Whether a raid without rooms is a mistake.
    pub required: bool,
    /// Seconds before entering a room scores again.
    pub reenter_after: f64,
    /// Points that an unused room loses in a raid.
    pub forget: f64,
    /// The share of its weight that an unused room keeps at least; at most 1.
    pub keep_share: f64,
    /// Aged records lighter than this many points are dropped.
    pub prune_below: f64,
    /// A room is a remembered one if it is closer to it than this many metres.
    pub tolerance: f64,
    /// Points that an inferred weight loses for each link to the nearest known room.
    pub attenuation: f64,
    /// Rooms on an adapted route; 1 or more.
    pub route_rooms: u64,
}

/// The `[adaptive]` table. [`Config::to_toml`] gives each field's limits.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Adaptive {
    /// The share of raids that the player should win.
    pub target: f64,
    /// Log-odds of winning that one level takes away.
    pub slope: f64,
    /// The base level of a new game.
    pub start_level: f64,
    /// The lowest base level.
    pub min_level: f64,
    /// The highest base level.
    pub max_level: f64,
    /// The variance of the first skill estimate.
    pub start_variance: f64,
    /// The variance added each raid, since players change.
    pub drift: f64,
    /// How far, in log-odds, the estimate may lie beyond what the levels can answer.
    pub skill_margin: f64,
    /// The base level stays while it is within this many levels of the one wanted.
    pub dead_band: f64,
    /// The most levels that the base level moves in a raid.
    pub max_step: f64,
    /// The same, in the first `early_raids`.
    pub early_step: f64,
    /// Raids in which `early_step` applies.
    pub early_raids: u64,
    /// The fewest levels that a loss takes off.
    pub loss_step: f64,
    /// Heat that a location gains when the player escapes from it.
    pub heat_gain: f64,
    /// Heat that a location loses for each raid elsewhere.
    pub heat_cooling: f64,
    /// Levels added for each unit of heat above 0.
    pub heat_surcharge: f64,
    /// How many recent raids make up the usual haul and takings.
    pub history: u64,
    /// A bag under this share of the median haul is light.
    pub light_share: f64,
    /// What a raid that ends with a light bag counts for.
    pub light_weight: f64,
    /// The heat surcharge and the light-bag rule fade out from base level 0 down to this.
    pub exempt_level: f64,
    /// The reward gained for each base level.
    pub reward_per_level: f64,
    /// Whether orders follow takings and stock. If not, they follow rank as under `paper`.
    pub orders: bool,
    /// The share of expected takings that an order asks for.
    pub order_takings: f64,
    /// The share of the stock that an order asks for.
    pub order_stock: f64,
    /// The least that an order can be, as a factor on the last.
    pub order_min: f64,
    /// The most that an order can be, as a factor on the last.
    pub order_max: f64,
    /// Whether guards' routes are drawn afresh for each raid. If not, regular guards keep the game's routes.
    pub routes: bool,
    /// The share of a room's chance of a patrol that comes from its weight; the rest is for going unpatrolled.
    pub route_weight_share: f64,
    /// The factor on both delays at level -3.
    pub assist_delay: f64,
    /// The factor on guard speed at level -3.
    pub assist_speed: f64,
    /// The factor on sight range at level -3.
    pub assist_sight: f64,
    /// The factor on the sense radius at level -3.
    pub assist_sense: f64,
    /// How much harder than usual a location is, in log-odds. Its level is lowered to make up for that.
    pub offsets: BTreeMap<String, f64>,
}

impl Adaptive {
    pub(crate) fn assist_factor(&self, heist_param: &str) -> f64 {
        match heist_param {
            "spawn_delay" | "reinforcement_delay" => self.assist_delay,
            "speed" => self.assist_speed,
            "sight_range" => self.assist_sight,
            "sense_radius" => self.assist_sense,
            _ => 1.0,
        }
    }
}

/// The `[pacing]` table. Intensity runs from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pacing {
    /// Whether `adaptive` gives any directive but `hold`.
    pub enabled: bool,
    /// Intensity gained each second while seen.
    pub seen_gain: f64,
    /// Intensity gained each second with a guard at no distance.
    pub near_gain: f64,
    /// Metres at which a guard stops adding intensity.
    pub near_distance: f64,
    /// Intensity lost each quiet second.
    pub decay: f64,
    /// The intensity that ends `build`.
    pub peak: f64,
    /// The intensity that ends `fade`.
    pub faded: f64,
    /// The fewest seconds of `sustain`.
    pub sustain_min: f64,
    /// The most seconds of `sustain`.
    pub sustain_max: f64,
    /// The fewest seconds of `relax`.
    pub relax_min: f64,
    /// The most seconds of `relax`.
    pub relax_max: f64,
    /// Intensity under this is dull.
    pub dull_below: f64,
    /// Dull seconds of `build` before a guard is sent near.
    pub press_after: f64,
}

/// An `[equipment.KIND]` table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Equipment {
    /// The level that the player starts with.
    pub first_level: u64,
    /// The rank that each level adds, from the first; not empty, each 0 or more.
    pub rank: Vec<f64>,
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
