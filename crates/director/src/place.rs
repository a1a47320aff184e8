//! Tells a hard place from a weak player.

use serde::{Deserialize, Serialize};

use crate::config::{Adaptive, HIGHEST_LEVEL, LOWEST_LEVEL};
use crate::number::{Short, amount_of};
use crate::skill::Skill;
use crate::why::Why;

/// Losses in a row from which the place is suspected. Two come by chance often enough.
const SUSPECT_LOSSES: u32 = 3;
/// How much places differ, as a variance of log-odds. It is weighed against the variance of the skill estimate.
const PLACE_VARIANCE: f64 = 3.0;
/// The share of its relief that a place keeps for the next visit, once it is won.
const RELIEF_KEPT: f64 = 0.5;

/// The player's trouble with one location.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Trouble {
    /// Losses since the last win here.
    pub losses: u32,
    /// The levels that those losses have taken off the base level.
    pub cost: f64,
    /// The levels taken off here alone.
    pub relief: f64,
}

impl Trouble {
    /// Follows an attempt that took `fall` levels off the base level.
    pub fn note(&mut self, won: bool, fall: f64, skill: &mut Skill, rule: &Adaptive) -> Option<Why> {
        if rule.place_relief == 0.0 {
            return None;
        }
        if won {
            skill.struggled = self.losses + 1 >= SUSPECT_LOSSES;
            *self = Self { relief: RELIEF_KEPT * self.relief, ..Self::default() };
            return None;
        }
        self.losses = self.losses.saturating_add(1);
        self.cost += fall.max(0.0);
        if self.losses < SUSPECT_LOSSES {
            return None;
        }
        // Trouble in two places running is the player's own.
        let blame = if skill.struggled { 0.0 } else { PLACE_VARIANCE / (PLACE_VARIANCE + skill.variance) };
        let returned = skill.shift(blame * self.cost, rule);
        self.cost -= returned;
        self.relief = (self.relief + returned + rule.place_relief).min(HIGHEST_LEVEL - LOWEST_LEVEL);
        let text = format!(
            "After {} losses in a row, this place is played {} easier, and the base level gets {} back.",
            self.losses,
            amount_of(self.relief, "level"),
            Short(returned),
        );
        let values = [
            ("losses", f64::from(self.losses)),
            ("blame", blame),
            ("returned", returned),
            ("place_relief", rule.place_relief),
            ("relief", self.relief),
        ];
        Some(Why::new("place.relief", text, &values))
    }
}
