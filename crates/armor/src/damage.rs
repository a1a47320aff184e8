//! Effective raw damage: the attack of an average hit, with critical hits counted. Both families score sets by it.
//!
//! It is all in integers, so that every machine ranks sets alike.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use minmaxer_text::{InputError, Message, canonical, did_you_mean, message, quote};
use serde::Serialize;

use crate::limits;

/// The condition of an effect that never lapses.
pub(crate) const ALWAYS: &str = "always";
const PER_CENT: i64 = 100;
/// A hundred per cent of a figure in per cent.
const WHOLE: i64 = PER_CENT * PER_CENT;
/// What a critical hit adds to an ordinary one, and a feeble hit takes, in per cent.
const CRITICAL: i64 = 25;
pub(crate) const ATTACK: RangeInclusive<i32> = 50..=9_999;
/// No weapon of any game has a true attack near this.
const LIKELIEST_ATTACK: i32 = 500;
const AFFINITY: RangeInclusive<i32> = -100..=100;
const ATTACK_BONUS: RangeInclusive<i32> = 0..=999;

/// What the hunter strikes with before any skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Weapon {
    /// True attack.
    pub attack: i32,
    /// Per cent.
    pub affinity: i32,
    /// Flat attack from items and meals.
    pub attack_bonus: i32,
}

/// What one level of a skill does while its condition holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effect {
    pub attack_percent: i32,
    pub attack: i32,
    pub affinity: i32,
    /// Added to what a critical hit gives, in per cent.
    pub critical: i32,
}

/// What one skill adds to a set's damage.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Gain {
    /// The skill.
    pub skill: String,
    /// The damage that the set would lose without it.
    pub damage: f64,
}

/// What a skill does to damage while a condition holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct EffectInfo<'g> {
    /// Such as `always` or `enraged`.
    pub condition: &'g str,
    /// Added to attack, in per cent.
    pub attack_percent: i32,
    /// Added to attack.
    pub attack: i32,
    /// Added to affinity.
    pub affinity: i32,
    /// Added to what a critical hit gives, in per cent.
    pub critical: i32,
    /// Where the figures come from, or that they are assumed.
    pub source: &'g str,
}

impl<'g> EffectInfo<'g> {
    pub(crate) fn new(condition: &'g str, effect: Effect, source: &'g str) -> Self {
        let Effect { attack_percent, attack, affinity, critical } = effect;
        Self { condition, attack_percent, attack, affinity, critical, source }
    }
}

impl Weapon {
    pub fn check(self) -> Result<Self, InputError> {
        let figures = [
            ("attack", self.attack, ATTACK),
            ("affinity", self.affinity, AFFINITY),
            ("attack bonus", self.attack_bonus, ATTACK_BONUS),
        ];
        let Some((what, _, range)) = figures.into_iter().find(|(_, value, range)| !range.contains(value)) else {
            return Ok(self);
        };
        Err(limits::out_of_range(what, *range.start(), *range.end()))
    }

    /// The exact score under these effects, each with its uptime in per cent. They come in the order of their table.
    pub fn score(self, effects: impl IntoIterator<Item = (Effect, u8)>) -> i64 {
        let mut attack = PER_CENT * i64::from(self.attack);
        let mut flat = PER_CENT * i64::from(self.attack_bonus);
        let mut affinity = PER_CENT * i64::from(self.affinity);
        let mut critical = CRITICAL;
        for (effect, uptime) in effects {
            let uptime = i64::from(uptime);
            attack = attack.saturating_mul(WHOLE + i64::from(effect.attack_percent) * uptime) / WHOLE;
            flat += i64::from(effect.attack) * uptime;
            affinity += i64::from(effect.affinity) * uptime;
            critical += i64::from(effect.critical);
        }
        let hit = PER_CENT * WHOLE + affinity.clamp(-WHOLE, WHOLE) * if affinity > 0 { critical } else { CRITICAL };
        (attack + flat).max(0).saturating_mul(hit)
    }
}

/// A score as players see it, to four places.
pub(crate) fn shown(score: i64) -> f64 {
    (score.saturating_add(WHOLE / 2).div_euclid(WHOLE)) as f64 / WHOLE as f64
}

/// The name of a condition, however a table or a player spells it. Spaces and hyphens stand for underscores.
pub(crate) fn condition_name(typed: &str) -> String {
    canonical(typed).replace([' ', '-'], "_")
}

/// A game's uptimes by condition, with those that the player has set.
pub(crate) fn uptimes(
    mut defaults: BTreeMap<String, u8>,
    given: &BTreeMap<String, u8>,
) -> Result<BTreeMap<String, u8>, InputError> {
    defaults.remove(ALWAYS);
    for (typed, &uptime) in given {
        let Some(known) = defaults.get_mut(&condition_name(typed)) else {
            let all: Vec<&str> = defaults.keys().map(String::as_str).collect();
            let hint = did_you_mean(typed, all.iter().copied());
            return Err(InputError::new(message!(
                "armor_unknown_condition",
                "{name} is not one of the conditions ({names}){hint}",
                name = quote(typed),
                names = all.join(", "),
                hint = hint
            )));
        };
        if i64::from(uptime) > PER_CENT {
            return Err(InputError::new(message!(
                "armor_bad_uptime",
                "the uptime of {name} must be from 0 to 100",
                name = quote(typed)
            )));
        }
        *known = uptime;
    }
    Ok(defaults)
}

/// What to say of an attack that looks like the screen's figure, or that is missing beside figures which need it.
pub(crate) fn attack_note(attack: Option<i32>, has_other_figures: bool) -> Option<Message> {
    match attack {
        None if has_other_figures => {
            Some(message!("armor_no_attack", "damage is worked out only once the weapon's attack is given"))
        }
        Some(attack) if attack > LIKELIEST_ATTACK => Some(message!(
            "armor_displayed_attack",
            "{attack} is taken as true attack; the game's screen may show that times a factor, such as 4.8 for a great sword",
            attack = attack
        )),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentages_come_before_flat_gains_and_affinity_stops_at_100() {
        let weapon = Weapon { attack: 200, affinity: 5, attack_bonus: 0 };
        let effects = [
            (Effect { attack_percent: 4, attack: 9, ..Effect::default() }, 100),
            (Effect { attack: 20, affinity: 15, ..Effect::default() }, 70),
            (Effect { affinity: 32, ..Effect::default() }, 100),
            (Effect { critical: 15, ..Effect::default() }, 100),
        ];
        assert_eq!(shown(weapon.score(effects)), 274.89);
        assert_eq!(shown(Weapon { affinity: 100, ..weapon }.score(effects)), 323.4);
        assert_eq!(shown(Weapon { affinity: -100, ..weapon }.score(effects[3..].iter().copied())), 150.0);
    }
}
