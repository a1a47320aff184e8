//! What is counted while a survival campaign is played.

use super::player::Kit;
use super::rules::{FULL_AMMO, STEP};

/// A fight that starts within this many seconds of the last has left no rest.
const REST: f64 = 10.0;
/// The share of a full load from which a player counts as well stocked, whatever the config thinks.
const WELL_STOCKED: f64 = 2.0 / 3.0;

/// A sum and what it is a sum over. Campaigns are pooled by adding both.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ratio {
    pub sum: f64,
    pub count: f64,
}

impl Ratio {
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let mut ratio = Self::default();
        for value in values {
            ratio.add(value);
        }
        ratio
    }

    pub fn add(&mut self, value: f64) {
        self.sum += value;
        self.count += 1.0;
    }

    pub fn value(self) -> Option<f64> {
        (self.count > 0.0).then(|| self.sum / self.count)
    }
}

pub(super) fn mean_level_change(levels: &[f64]) -> Ratio {
    Ratio::of(levels.windows(2).map(|pair| (pair[1] - pair[0]).abs()))
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    pub dry_share: Ratio,
    pub close_fights: Ratio,
    pub ammo_held: Ratio,
    pub health: Ratio,
    /// The share of the drops for a well stocked player at which ammunition was given.
    pub stocked_gifts: Ratio,
    pub falls: f64,
    /// Seconds since the last fight ended. `None` before the first.
    rested: Option<f64>,
    was_fighting: bool,
}

impl Tally {
    pub fn step(&mut self, kit: Kit, is_fighting: bool) {
        self.ammo_held.add(kit.ammo);
        self.health.add(kit.health);
        if !is_fighting {
            self.rested = self.rested.map(|seconds| seconds + STEP);
        } else {
            self.dry_share.add(f64::from(kit.ammo == 0.0));
            if let Some(seconds) = self.rested.replace(0.0).filter(|_| !self.was_fighting) {
                self.close_fights.add(f64::from(seconds <= REST));
            }
        }
        self.was_fighting = is_fighting;
    }

    pub fn drop(&mut self, kit: Kit, was_given_ammo: bool) {
        if kit.ammo >= WELL_STOCKED * FULL_AMMO {
            self.stocked_gifts.add(f64::from(was_given_ammo));
        }
    }

    pub fn start_attempt(&mut self) {
        self.was_fighting = false;
    }

    pub fn seconds(&self) -> f64 {
        self.health.count * STEP
    }
}
