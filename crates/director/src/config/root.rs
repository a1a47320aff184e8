//! The config as a whole.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::adaptive::{Adaptive, Mode, Pacing};
use super::heist::{Equipment, HeistParams, Orders, Points, Rooms, Vigilance};
use super::parameter::Parameter;
use super::survival::{Live, Resource, Supplies};
use crate::number::finite;

/// The version of the TOML format. Version 1 differs only in that its default policy is `paper`.
pub(super) const VERSION: u64 = 2;

/// How the director adapts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Serialize, Deserialize, EnumString, IntoStaticStr, VariantArray)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Policy {
    /// Nothing adapts: level 0 and the game's own routes.
    Fixed,
    /// The published method: orders follow equipment, and a location grows wary as it is raided.
    Paper,
    /// A baseline: one level easier after a loss, and enough harder after a win to balance at the target.
    Staircase,
    /// The level follows the player's measured skill.
    #[default]
    Adaptive,
}

impl Policy {
    /// Every policy, from the plainest.
    pub const ALL: &'static [Self] = Self::VARIANTS;

    /// The name in configs and on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// The whole configuration. Start from [`Config::heist`], [`Config::missions`], [`Config::survival`] or
/// [`Config::from_toml`], then change fields as you like: [`Director::new`](crate::Director::new) checks them.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Config {
    /// How the director adapts.
    #[schemars(with = "String", extend("enum" = Policy::ALL))]
    pub policy: Policy,
    /// Starts the random numbers of a new game.
    pub seed: u64,
    /// Whether replies carry the 13 parameters of `[params]`.
    #[default(true)]
    pub heist_params: bool,
    /// The heist's parameters at levels 0 to 5.
    pub params: HeistParams,
    /// The game's own parameters, a table `[own_params.NAME]` each. Their values are numbers, or true and false.
    pub own_params: IndexMap<String, Parameter>,
    /// What the player can run out of, a table `[resources.NAME]` each.
    pub resources: IndexMap<String, Resource>,
    /// The difficulties that the player can choose, a table `[modes.NAME]` each.
    pub modes: IndexMap<String, Mode>,
    /// The adaptive policy, from one attempt to the next.
    pub adaptive: Adaptive,
    /// Changes of level within an attempt. Shares are of a vital resource's `full`.
    pub live: Live,
    /// What crates and enemies are told to drop. Shares are of a resource's `full`.
    pub supplies: Supplies,
    /// The rhythm of tension and rest. Intensity runs from 0 to 1.
    pub pacing: Pacing,
    /// The sums that the player must bring in.
    pub orders: Orders,
    /// How wary a location is.
    pub vigilance: Vigilance,
    /// What the player's actions add to a room's weight.
    pub points: Points,
    /// The game's own actions: name = points.
    #[schemars(extend("additionalProperties" = {"type": "number", "minimum": 0}))]
    pub own_actions: BTreeMap<String, f64>,
    /// How rooms are remembered and patrolled.
    pub rooms: Rooms,
    /// The equipment that makes up rank. If a file has any `[equipment.KIND]`, those are the only kinds.
    #[default(heist_equipment())]
    pub equipment: BTreeMap<String, Equipment>,
}

fn heist_equipment() -> BTreeMap<String, Equipment> {
    let kinds = [
        ("lockpick", Equipment::new(1, [0.0, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9])),
        ("backpack", Equipment::new(1, [0.0, 0.1, 0.2, 0.3])),
        ("scanner", Equipment::new(0, [0.0, 0.05, 0.15, 0.2, 0.25, 0.35])),
        ("flashlight", Equipment::new(1, [0.0, 0.05, 0.1, 0.15, 0.2])),
        ("workbench", Equipment::new(1, [0.0, 0.1, 0.2, 0.4, 0.6, 0.85, 1.1])),
    ];
    kinds.into_iter().map(|(kind, table)| (kind.to_owned(), table)).collect()
}

impl Config {
    /// Every parameter that replies carry: the heist's if they are on, then the game's own.
    pub fn parameters(&self) -> impl Iterator<Item = (&str, Parameter)> {
        let heist = self.heist_params.then(|| self.heist_parameters()).into_iter().flatten();
        heist.chain(self.own_params.iter().map(|(name, parameter)| (name.as_str(), parameter.clone())))
    }

    fn heist_parameters(&self) -> [(&str, Parameter); 13] {
        let Self { params, adaptive, .. } = self;
        let assisted = |values: [f64; 6], factor: f64| Parameter::numbers(values).assist(finite(values[0] * factor));
        [
            ("spawn_delay", assisted(params.spawn_delay, adaptive.assist_delay)),
            ("adapt_chance", Parameter::numbers(params.adapt_chance)),
            ("extra_chance", Parameter::numbers(params.extra_chance)),
            ("extra_attempts", Parameter::counts(params.extra_attempts.map(i64::from))),
            ("reinforcement_delay", assisted(params.reinforcement_delay, adaptive.assist_delay)),
            ("speed", assisted(params.speed, adaptive.assist_speed)),
            ("sight_range", assisted(params.sight_range, adaptive.assist_sight)),
            ("inspect_time", Parameter::numbers(params.inspect_time)),
            ("sense_radius", assisted(params.sense_radius, adaptive.assist_sense)),
            ("notices_doors", Parameter::switches(params.notices_doors)),
            ("notices_items", Parameter::switches(params.notices_items)),
            ("notices_lock_state", Parameter::switches(params.notices_lock_state)),
            ("notices_lock_level", Parameter::switches(params.notices_lock_level)),
        ]
    }

    /// The `[adaptive]` table with a mode's target and bounds in place of its own.
    pub fn in_mode(&self, mode: &Mode) -> Adaptive {
        let usual = &self.adaptive;
        Adaptive {
            target: mode.target.unwrap_or(usual.target),
            min_level: mode.min_level.unwrap_or(usual.min_level),
            max_level: mode.max_level.unwrap_or(usual.max_level),
            ..usual.clone()
        }
    }
}
