//! The configurations that ship with the library.

use minmaxer_text::{InputError, quote};
use serde::Deserialize;
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::adaptive::{Adaptive, HIGHEST_LEVEL, LOWEST_LEVEL, Mode, Pacing};
use super::parameter::Parameter;
use super::root::{Config, Policy};
use super::survival::Resource;

/// A kind of game that has a config ready.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, EnumString, IntoStaticStr, VariantArray)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Preset {
    /// See [`Config::heist`].
    Heist,
    /// See [`Config::missions`].
    Missions,
    /// See [`Config::survival`].
    Survival,
}

impl Preset {
    /// Every preset.
    pub const ALL: &'static [Self] = Self::VARIANTS;

    /// The name on the command line and in Godot.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The preset of a name, in any letter case.
    ///
    /// # Errors
    /// Lists the names, if this is none of them.
    pub fn named(name: &str) -> Result<Self, InputError> {
        name.parse().map_err(|_| {
            let names: Vec<_> = Self::ALL.iter().map(|preset| preset.name()).collect();
            InputError::new(format!("there is no preset {}; there are {}", quote(name), names.join(", ")))
        })
    }

    /// Its config, under the `adaptive` policy.
    pub fn config(self) -> Config {
        match self {
            Self::Heist => Config::default(),
            Self::Missions => Config::missions(),
            Self::Survival => Config::survival(),
        }
    }
}

fn named<T, Table: FromIterator<(String, T)>>(entries: impl IntoIterator<Item = (&'static str, T)>) -> Table {
    entries.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

impl Config {
    /// For a stealth game of repeated raids on a few locations, with loot, orders and equipment.
    pub fn heist(policy: Policy) -> Self {
        Self { policy, ..Self::default() }
    }

    /// For linear missions with retries, under the `adaptive` policy. It needs no rooms, loot or orders, and every
    /// loss lowers the level until the easiest is reached.
    pub fn missions() -> Self {
        let mut config = Self {
            heist_params: false,
            own_params: named([
                ("enemy_health", Parameter::numbers([1.0, 1.1, 1.2, 1.35, 1.5, 1.7]).assist(0.6)),
                ("enemy_damage", Parameter::numbers([1.0, 1.15, 1.3, 1.5, 1.75, 2.0]).assist(0.5)),
                ("supplies", Parameter::numbers([1.0, 0.95, 0.9, 0.8, 0.7, 0.6]).assist(1.75)),
                ("extra_enemies", Parameter::counts([0, 0, 1, 1, 2, 3])),
                ("hints", Parameter::switches([false; 6]).assist(1.0)),
            ]),
            own_actions: named([("fight", 1.0), ("hide", 0.5)]),
            adaptive: Adaptive { loss_step: 0.25, heat_surcharge: 0.0, light_weight: 1.0, ..Adaptive::default() },
            ..Self::default()
        };
        config.rooms.required = false;
        config
    }

    /// For a survival game of checkpoints, with health, ammunition and healing. It has the parameters of
    /// [`missions`](Self::missions), and turns on everything that needs resources.
    pub fn survival() -> Self {
        let missions = Self::missions();
        let mut config = Self {
            resources: named([
                ("health", Resource::vital(100.0)),
                ("ammo", Resource::new(90.0)),
                ("healing", Resource::restoring(3.0, "health")),
            ]),
            modes: named([
                ("easy", Mode::new(0.9, LOWEST_LEVEL, 2.0)),
                ("normal", Mode::new(0.75, LOWEST_LEVEL, HIGHEST_LEVEL)),
                ("hard", Mode::new(0.55, 0.0, HIGHEST_LEVEL)),
            ]),
            adaptive: Adaptive {
                start_variance: 2.5,
                drift: 0.001,
                skill_margin: 0.3,
                dead_band: 0.3,
                max_step: 3.0,
                early_step: 2.0,
                loss_step: 0.0,
                grading: 0.6,
                payback: 0.3,
                surprise: 1.3,
                place_relief: 0.5,
                shortage_discount: 0.5,
                notice_patches: true,
                ..missions.adaptive.clone()
            },
            pacing: Pacing {
                carry_over: true,
                threat_gain: 0.25,
                damage_gain: 2.0,
                decay: 0.3,
                peak: 0.5,
                faded: 0.4,
                sustain_min: 0.5,
                sustain_max: 1.0,
                relax_min: 8.0,
                relax_max: 10.0,
                press_after: 15.0,
                ..Pacing::default()
            },
            ..missions
        };
        config.live.enabled = true;
        config
    }
}
