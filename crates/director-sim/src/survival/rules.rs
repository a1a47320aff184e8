//! The numbers of the survival game. Lengths are in metres, times in seconds, and an enemy's health in hits.

use crate::terms::FULL;

pub(super) const STEP: f64 = 0.25;
pub(super) const STEPS_PER_TICK: u32 = 2;

pub(super) const FULL_HEALTH: f64 = FULL[0];
pub(super) const FULL_AMMO: f64 = FULL[1];
pub(super) const FULL_HEALING: f64 = FULL[2];
pub(super) const FIRST_AMMO: f64 = 45.0;
/// What one healing item restores, and the least health with which a retry starts.
pub(super) const HEALED: f64 = 50.0;
pub(super) const RETRY_HEALTH: f64 = 60.0;

pub(super) const WALK_SPEED: f64 = 1.5;
pub(super) const SHOT_TIME: f64 = 0.5;
/// The hits that a knife stroke is worth.
pub(super) const KNIFE: f64 = 0.45;
/// What hints add to the chance of a hit.
pub(super) const HINT_AIM: f64 = 0.05;

pub(super) const ENEMY_SPEED: f64 = 1.8;
pub(super) const ENEMY_REACH: f64 = 1.0;
pub(super) const ATTACK_TIME: f64 = 1.5;
pub(super) const APPEARS_AT: std::ops::Range<f64> = 5.0..13.0;
/// A checkpoint's enemies have their health multiplied by a number in this range.
pub(super) const TOUGHNESS: std::ops::Range<f64> = 0.85..1.15;
/// Every tenth checkpoint ends in a boss, who does more than an enemy's damage.
pub(super) const BOSS_EVERY: usize = 10;
pub(super) const BOSS_DAMAGE: f64 = 1.5;

/// The most that an enemy or a crate can hold, and what it holds by the game's own roll.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Loot {
    pub most_ammo: f64,
    pub usual_ammo: f64,
    pub ammo_chance: f64,
    pub healing_chance: f64,
}

/// What may differ between games of this kind. The director is tried on several, so that it is not tuned to one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rules {
    pub(super) length: f64,
    pub(super) crate_every: f64,
    /// The mean walking time between packs.
    pub(super) pack_every: f64,
    pub(super) pack: [u32; 2],
    pub(super) enemy_hits: f64,
    pub(super) enemy_damage: f64,
    /// The chance that an attack is a grab, and the factor on its damage.
    pub(super) grab: [f64; 2],
    /// The factor on an enemy's health that makes a boss's.
    pub(super) boss_health: f64,
    /// Whether the first try at each boss starts with no ammunition, and has none to find.
    pub(super) has_droughts: bool,
    pub(super) checkpoints_heal: bool,
    /// Whether a player who falls gets up on the spot, so that the director never hears of a result.
    pub(super) is_endless: bool,
    pub(super) enemy_loot: Loot,
    pub(super) crate_loot: Loot,
}

impl Rules {
    pub const USUAL: Self = Self {
        length: 120.0,
        crate_every: 40.0,
        pack_every: 19.0,
        pack: [2, 4],
        enemy_hits: 2.6,
        enemy_damage: 13.0,
        grab: [0.1, 2.5],
        boss_health: 5.0,
        has_droughts: false,
        checkpoints_heal: false,
        is_endless: false,
        enemy_loot: Loot { most_ammo: 15.0, usual_ammo: 8.0, ammo_chance: 0.4, healing_chance: 0.04 },
        crate_loot: Loot { most_ammo: 30.0, usual_ammo: 16.0, ammo_chance: 0.8, healing_chance: 0.35 },
    };

    /// Few blows, each of which may kill.
    pub const SUDDEN: Self =
        Self { pack: [1, 4], enemy_damage: 16.0, grab: [0.3, 4.0], checkpoints_heal: true, ..Self::USUAL };

    /// Many small blows, over stretches twice as long.
    pub const WEARING: Self = Self { length: 240.0, pack: [4, 5], enemy_damage: 5.0, grab: [0.0, 1.0], ..Self::USUAL };

    /// Only crates hold anything.
    pub const SPARSE: Self = Self {
        crate_every: 30.0,
        enemy_loot: Loot { most_ammo: 0.0, usual_ammo: 0.0, ammo_chance: 0.0, healing_chance: 0.0 },
        crate_loot: Loot { most_ammo: 45.0, usual_ammo: 24.0, ammo_chance: 0.9, healing_chance: 0.4 },
        ..Self::USUAL
    };

    /// Bosses that are far harder than the way to them.
    pub const SPIKY: Self = Self { boss_health: 20.0, ..Self::USUAL };

    /// Every tenth stretch is first tried with the knife alone.
    pub const PARCHED: Self = Self { has_droughts: true, ..Self::USUAL };

    /// No checkpoints: one attempt, as long as a whole campaign.
    pub const ENDLESS: Self = Self { length: 4800.0, is_endless: true, ..Self::USUAL };

    pub(super) fn without_ammo(self) -> Self {
        let dry = |loot: Loot| Loot { most_ammo: 0.0, usual_ammo: 0.0, ..loot };
        Self { enemy_loot: dry(self.enemy_loot), crate_loot: dry(self.crate_loot), ..self }
    }
}
