//! The two configurations that ship with the library.

use std::collections::BTreeMap;

use super::ParamKind::{self, Count, Number, Switch};
use super::{Adaptive, Config, Equipment, Orders, Pacing, Parameter, Points, Policy, Rooms};

/// The heist's parameters: name, kind, values at levels 0 to 5, meaning.
pub(super) const HEIST_PARAMS: [(&str, ParamKind, [f64; 6], &str); 13] = [
    ("spawn_delay", Number, [1.0, 0.8, 0.6, 0.4, 0.2, 0.0], "Factor on the wait before guards come"),
    ("adapt_chance", Number, [0.0, 0.33, 0.66, 1.0, 1.0, 1.0], "Chance of a guard being rerouted, under paper"),
    ("extra_chance", Number, [0.0, 0.0, 0.0, 0.25, 0.5, 1.0], "Chance of each attempt adding a guard"),
    ("extra_attempts", Count, [0.0, 0.0, 0.0, 1.0, 2.0, 3.0], "Attempts to add a guard"),
    ("reinforcement_delay", Number, [1.0, 0.85, 0.7, 0.55, 0.4, 0.25], "Factor on the alarm's countdown"),
    ("speed", Number, [1.0, 1.1, 1.2, 1.3, 1.4, 1.5], "Factor on how fast guards move"),
    ("sight_range", Number, [1.0, 1.4, 1.8, 2.2, 2.6, 3.0], "Factor on how far guards see"),
    ("inspect_time", Number, [1.0, 1.2, 1.4, 1.6, 1.8, 2.0], "Factor on how long guards look around"),
    ("sense_radius", Number, [1.0, 1.2, 1.4, 1.6, 1.8, 2.0], "Factor on how far guards sense without seeing"),
    ("notices_doors", Switch, [0.0, 0.0, 1.0, 1.0, 1.0, 1.0], "Guards notice a door that has moved"),
    ("notices_items", Switch, [0.0, 0.0, 0.0, 1.0, 1.0, 1.0], "Guards notice an item on the floor"),
    ("notices_lock_state", Switch, [0.0, 0.0, 0.0, 0.0, 1.0, 1.0], "Guards notice an opened lock"),
    ("notices_lock_level", Switch, [0.0, 0.0, 0.0, 0.0, 0.0, 1.0], "Guards notice a lock that was tampered with"),
];

impl Default for Config {
    /// The heist under the `paper` policy, which is what an empty TOML file gives.
    fn default() -> Self {
        Self::heist(Policy::Paper)
    }
}

impl Config {
    /// For a stealth game of repeated raids on a few locations, with loot, orders and equipment.
    pub fn heist(policy: Policy) -> Self {
        let equipment = [
            ("lockpick", Equipment::new(1, [0.0, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9])),
            ("backpack", Equipment::new(1, [0.0, 0.1, 0.2, 0.3])),
            ("scanner", Equipment::new(0, [0.0, 0.05, 0.15, 0.2, 0.25, 0.35])),
            ("flashlight", Equipment::new(1, [0.0, 0.05, 0.1, 0.15, 0.2])),
            ("workbench", Equipment::new(1, [0.0, 0.1, 0.2, 0.4, 0.6, 0.85, 1.1])),
        ];
        Self {
            policy,
            seed: 0,
            heist_params: true,
            orders: Orders { base_rank: 0.8, base_sum: 100_000, noise: 0.25 },
            vigilance_floor: -1,
            params: HEIST_PARAMS.iter().map(|&(name, kind, values, _)| Parameter::new(name, kind, values)).collect(),
            own_params: Vec::new(),
            points: Points {
                enter: 0.5,
                reenter: 0.1,
                door: 1.0,
                hack: 1.0,
                alarm: 5.0,
                safe: 0.5,
                drawer: 0.25,
                loot: 0.05,
            },
            own_actions: BTreeMap::new(),
            rooms: Rooms {
                required: true,
                reenter_after: 60.0,
                forget: 3.0,
                keep_share: 0.5,
                prune_below: 0.001,
                tolerance: 2.5,
                attenuation: 0.25,
                route_rooms: 2,
            },
            adaptive: ADAPTIVE,
            pacing: PACING,
            equipment: equipment.into_iter().map(|(kind, table)| (kind.to_owned(), table)).collect(),
        }
    }

    /// For linear missions with retries, under the `adaptive` policy. It needs no rooms, loot or orders, and every
    /// loss lowers the level until the easiest is reached.
    pub fn missions() -> Self {
        let mut config = Self::heist(Policy::Adaptive);
        config.heist_params = false;
        config.own_params = vec![
            Parameter::new("enemy_health", Number, [1.0, 1.1, 1.2, 1.35, 1.5, 1.7]).assist(0.6),
            Parameter::new("enemy_damage", Number, [1.0, 1.15, 1.3, 1.5, 1.75, 2.0]).assist(0.5),
            Parameter::new("supplies", Number, [1.0, 0.95, 0.9, 0.8, 0.7, 0.6]).assist(1.75),
            Parameter::new("extra_enemies", Count, [0.0, 0.0, 1.0, 1.0, 2.0, 3.0]),
            Parameter::new("hints", Switch, [0.0; 6]).assist(1.0),
        ];
        config.own_actions = [("fight", 1.0), ("hide", 0.5)].map(|(name, points)| (name.to_owned(), points)).into();
        config.rooms.required = false;
        config.adaptive.loss_step = 0.25;
        config.adaptive.heat_surcharge = 0.0;
        config.adaptive.light_weight = 1.0;
        config
    }
}

const ADAPTIVE: Adaptive = Adaptive {
    target: 0.75,
    slope: 0.6,
    start_level: 0.0,
    min_level: super::LOWEST_LEVEL,
    max_level: super::HIGHEST_LEVEL,
    start_variance: 1.5,
    drift: 0.03,
    skill_margin: 1.0,
    dead_band: 0.6,
    max_step: 0.5,
    early_step: 1.0,
    early_raids: 5,
    loss_step: 0.0,
    heat_gain: 1.0,
    heat_cooling: 0.25,
    heat_surcharge: 0.5,
    history: 8,
    light_share: 0.25,
    light_weight: 0.25,
    exempt_level: -1.5,
    reward_per_level: 0.2,
    orders: true,
    order_takings: 0.7,
    order_stock: 0.3,
    order_min: 0.9,
    order_max: 2.0,
    routes: true,
    route_weight_share: 0.7,
    assist_delay: 4.5,
    assist_speed: 0.25,
    assist_sight: 0.4,
    assist_sense: 0.5,
    offsets: BTreeMap::new(),
};

const PACING: Pacing = Pacing {
    enabled: true,
    seen_gain: 0.25,
    near_gain: 0.08,
    near_distance: 12.0,
    decay: 0.03,
    peak: 0.8,
    faded: 0.4,
    sustain_min: 3.0,
    sustain_max: 5.0,
    relax_min: 30.0,
    relax_max: 45.0,
    dull_below: 0.2,
    press_after: 60.0,
};
