//! Every number of the game.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Point, Tick, VEHICLE_RADIUS, VehicleType};

/// Vehicles of one layer collide when their squared distance is below this.
const COLLISION_SQUARED: f64 = 4.0 * VEHICLE_RADIUS * VEHICLE_RADIUS;
/// A vehicle nearer than this to its target has arrived. Assumed: the records allow 1.2e-12 to 9.7e-4.
pub(crate) const ARRIVAL_DISTANCE: f64 = 1e-6;
/// The distance between neighbours in a starting army and among a factory's spots.
pub(crate) const RANK_PITCH: f64 = 6.0;
pub(crate) const FACTORY_SPOTS_PER_ROW: u32 = 11;
const FIRST_UPKEEP: Tick = 10_000;
const UPKEEP_INTERVAL: Tick = 1000;
const LEAST_UPKEEP: u32 = 20;
const VEHICLES_PER_UPKEEP_POINT: u32 = 25;
/// The largest army that pays only the least [`upkeep`].
pub const CHEAPEST_ARMY: u32 = (LEAST_UPKEEP + 1) * VEHICLES_PER_UPKEEP_POINT - 1;

/// Whether two vehicles of one layer would overlap at these places.
#[inline]
pub(crate) fn collide(a: Point, b: Point) -> bool {
    a.distance_squared(b) < COLLISION_SQUARED
}

/// The points that an army of so many vehicles costs at the end of a tick. A score never falls below 0.
pub fn upkeep(tick: Tick, vehicles: u32) -> u32 {
    let is_due = tick >= FIRST_UPKEEP && tick.is_multiple_of(UPKEEP_INTERVAL);
    if is_due { LEAST_UPKEEP.max(vehicles / VEHICLES_PER_UPKEEP_POINT) } else { 0 }
}

/// The rules of one stage of the contest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum RuleSet {
    /// No facilities and no fog.
    Round1,
    /// Facilities.
    Round2,
    /// Facilities and fog of war.
    #[default]
    Final,
}

impl RuleSet {
    /// All three, in the contest's order.
    pub const ALL: [Self; 3] = [Self::Round1, Self::Round2, Self::Final];

    /// `round1`, `round2` or `final`.
    pub fn name(self) -> &'static str {
        ["round1", "round2", "final"][self as usize]
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for RuleSet {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|rules| rules.name() == minmaxer_text::canonical(text));
        known.ok_or_else(|| "the rule sets are round1, round2 and final".to_owned())
    }
}

/// What a kind of terrain or weather does to the vehicle in it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Factors {
    /// Scales how far it sees.
    pub vision: f64,
    /// Scales how far away it is seen.
    pub stealth: f64,
    /// Scales its speed.
    pub speed: f64,
}

/// The figures of a vehicle type. Pairs are `[ground, aerial]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct VehicleStats {
    /// Full health.
    pub durability: u32,
    /// Distance a tick, on plain ground or in clear air.
    pub speed: f64,
    /// How far it sees there.
    pub vision: f64,
    /// Its range, by the target's class.
    pub range: [f64; 2],
    /// Its damage, by the target's class.
    pub damage: [u32; 2],
    /// Its defence, by the attacker's class.
    pub defence: [u32; 2],
    /// Ticks between its shots.
    pub reload: Tick,
    /// Ticks that a factory takes to make one.
    pub cost: Tick,
}

/// The numbers that the contest sent to each bot. [`Default`] gives those of the last revision of the rules.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Constants {
    /// The length of a game.
    pub ticks: Tick,
    /// Whether a player sees only the enemies near its own vehicles.
    pub fog: bool,
    /// Points for destroying the last enemy vehicle.
    pub victory_score: u32,
    /// Points for capturing a facility.
    pub capture_score: u32,
    /// Points for destroying a vehicle.
    pub kill_score: u32,
    /// The span of ticks over which actions are limited.
    pub action_window: Tick,
    /// The actions allowed in that span.
    pub base_actions: u32,
    /// Further actions for each control centre.
    pub actions_per_centre: u32,
    /// By [`Terrain`](crate::Terrain).
    pub terrain: [Factors; 3],
    /// By [`Weather`](crate::Weather).
    pub weather: [Factors; 3],
    /// By [`VehicleType`].
    pub vehicles: [VehicleStats; 5],
    /// How far an ARRV reaches.
    pub repair_range: f64,
    /// Health that an ARRV gives each tick.
    pub repair_speed: f64,
    /// The capture points at which a facility is won.
    pub capture_points: f64,
    /// Capture points a tick for each ground vehicle inside.
    pub capture_rate: f64,
    /// Ticks between a player's nuclear strikes.
    pub strike_cooldown: Tick,
    /// Ticks off that for each control centre.
    pub strike_cooldown_per_centre: Tick,
    /// Damage at a strike's centre.
    pub strike_damage: f64,
    /// The distance at which its damage has fallen to nothing.
    pub strike_radius: f64,
    /// Ticks from its request to its landing.
    pub strike_delay: Tick,
}

impl Default for Constants {
    fn default() -> Self {
        let factors = |vision, stealth, speed| Factors { vision, stealth, speed };
        let stats = |speed, vision, range, damage, defence, reload, cost| VehicleStats {
            durability: 100,
            speed,
            vision,
            range,
            damage,
            defence,
            reload,
            cost,
        };
        Self {
            ticks: 20_000,
            fog: false,
            victory_score: 1000,
            capture_score: 100,
            kill_score: 1,
            action_window: 60,
            base_actions: 12,
            actions_per_centre: 3,
            terrain: [factors(1.0, 1.0, 1.0), factors(1.0, 1.0, 0.6), factors(0.8, 0.6, 0.8)],
            weather: [factors(1.0, 1.0, 1.0), factors(0.8, 0.8, 0.8), factors(0.6, 0.6, 0.6)],
            vehicles: [
                stats(0.4, 60.0, [0.0, 0.0], [0, 0], [50, 20], 0, 60),
                stats(1.2, 120.0, [0.0, 20.0], [0, 100], [70, 70], 60, 90),
                stats(0.9, 100.0, [20.0, 18.0], [100, 80], [40, 40], 60, 75),
                stats(0.4, 80.0, [18.0, 20.0], [90, 80], [60, 80], 60, 60),
                stats(0.3, 80.0, [20.0, 18.0], [100, 60], [80, 60], 60, 60),
            ],
            repair_range: 10.0,
            repair_speed: 0.1,
            capture_points: 100.0,
            capture_rate: 0.005,
            strike_cooldown: 1200,
            strike_cooldown_per_centre: 60,
            strike_damage: 99.0,
            strike_radius: 50.0,
            strike_delay: 30,
        }
    }
}

impl Constants {
    /// The figures of a vehicle type.
    #[inline]
    pub fn stats(&self, kind: VehicleType) -> &VehicleStats {
        &self.vehicles[kind as usize]
    }

    /// The health that one shot takes off. At 0 the attacker never fires at that target.
    #[inline]
    pub fn shot(&self, attacker: VehicleType, target: VehicleType) -> u32 {
        self.stats(attacker).damage[target.class()].saturating_sub(self.stats(target).defence[attacker.class()])
    }

    /// How far the attacker reaches that target.
    #[inline]
    pub fn range(&self, attacker: VehicleType, target: VehicleType) -> f64 {
        self.stats(attacker).range[target.class()]
    }

    /// The damage of a nuclear strike at a distance from its centre.
    #[inline]
    pub fn blast(&self, distance: f64) -> f64 {
        if distance <= self.strike_radius { self.strike_damage * (1.0 - distance / self.strike_radius) } else { 0.0 }
    }

    /// The actions allowed in each window to the owner of so many control centres.
    pub fn action_limit(&self, control_centres: u32) -> u32 {
        self.base_actions.saturating_add(self.actions_per_centre.saturating_mul(control_centres))
    }
}
