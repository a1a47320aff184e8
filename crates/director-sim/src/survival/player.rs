//! The simulated survivors. They see only their own kit and the enemies, never the level.

use serde::Serialize;

use super::rules::{FIRST_AMMO, FULL_AMMO, FULL_HEALING, FULL_HEALTH, HEALED};
use crate::persona::Persona;

/// Practice closes this share of the gap to perfect aim and dodging in the end, and half of that in so many attempts.
const LEARNABLE: f64 = 0.2;
const HALF_LEARNT_AFTER: f64 = 50.0;

/// What the survivor has.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Kit {
    /// Up to 100.
    pub health: f64,
    /// Rounds, up to 90.
    pub ammo: f64,
    /// Healing items, up to 3.
    pub healing: f64,
}

impl Kit {
    pub(super) const FULL: Self = Self { health: FULL_HEALTH, ammo: FULL_AMMO, healing: FULL_HEALING };
    pub(super) const FIRST: Self = Self { health: FULL_HEALTH, ammo: FIRST_AMMO, healing: 1.0 };

    pub(super) fn amounts(self) -> [f64; 3] {
        [self.health, self.ammo, self.healing]
    }

    pub(super) fn heal_if_under(&mut self, health: f64) {
        if self.health < health && self.healing >= 1.0 {
            self.healing -= 1.0;
            self.health = (self.health + HEALED).min(FULL_HEALTH);
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Habits {
    /// The chances of hitting with a shot, and of dodging an attack.
    pub aim: f64,
    pub dodge: f64,
    /// The health under which they use a healing item.
    pub heals_under: f64,
    pub rounds_per_shot: f64,
    /// Whether they put their ammunition down before each drop, to look needy, and pick it up again afterwards.
    pub hides_ammo: bool,
}

impl Habits {
    const AVERAGE: Self = Self { aim: 0.62, dodge: 0.35, heals_under: 40.0, rounds_per_shot: 1.0, hides_ammo: false };

    pub fn of(persona: Persona) -> Self {
        match persona {
            Persona::Novice => Self { aim: 0.45, dodge: 0.15, heals_under: 25.0, ..Self::AVERAGE },
            Persona::Expert => Self { aim: 0.85, dodge: 0.6, heals_under: 50.0, ..Self::AVERAGE },
            Persona::Wasteful => Self { rounds_per_shot: 3.0, ..Self::AVERAGE },
            Persona::Exploiter => Self { hides_ammo: true, ..Self::AVERAGE },
            _ => Self::AVERAGE,
        }
    }

    pub fn after(self, attempts: usize) -> Self {
        let learnt = LEARNABLE * attempts as f64 / (attempts as f64 + HALF_LEARNT_AFTER);
        Self { aim: self.aim + learnt * (1.0 - self.aim), dodge: self.dodge + learnt * (1.0 - self.dodge), ..self }
    }
}
