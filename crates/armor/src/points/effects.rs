//! What a set's skills do to its damage.

use super::rules::{Rules, Totals};
use super::tables::{EffectRow, Series};
use crate::damage::{ALWAYS, Gain, shown};
use crate::names::Id;
use crate::terms::Language;

const ALL_THE_TIME: u8 = 100;

pub fn uptime(rules: Rules<'_>, series: &Series) -> u8 {
    if series.condition == ALWAYS { ALL_THE_TIME } else { rules.goal.uptimes[&series.condition] }
}

/// The exact score of a hunter who has the skills that `has` says; 0 if the weapon's attack is not known.
pub fn score_with(rules: Rules<'_>, has: impl Fn(Id) -> bool) -> i64 {
    let effect = |series: &Series| Some((applying(series, &has)?.effect, uptime(rules, series)));
    rules.goal.weapon.map_or(0, |weapon| weapon.score(rules.tables.effects.iter().filter_map(effect)))
}

pub fn score(rules: Rules<'_>, totals: &Totals) -> i64 {
    score_with(rules, |skill| acts(rules, totals, skill))
}

/// What each skill adds: the damage that would be lost without it.
pub fn gains(rules: Rules<'_>, totals: &Totals, language: Language) -> Vec<Gain> {
    let whole = score(rules, totals);
    let mut gains: Vec<Gain> = Vec::new();
    for row in rules.tables.effects.iter().filter_map(|series| applying(series, &|skill| acts(rules, totals, skill))) {
        let skill = rules.tables.skill(row.skill);
        let without =
            score_with(rules, |other| !skill.includes(rules.tables.skill(other)) && acts(rules, totals, other));
        let gain = Gain { skill: skill.name.get(language).to_owned(), damage: shown(whole - without) };
        if whole != without && !gains.contains(&gain) {
            gains.push(gain);
        }
    }
    gains
}

fn applying<'s>(series: &'s Series, has: &impl Fn(Id) -> bool) -> Option<&'s EffectRow> {
    series.rows.iter().rfind(|row| has(row.skill))
}

/// A penalty comes only from its own tree.
fn acts(rules: Rules<'_>, totals: &Totals, id: Id) -> bool {
    let skill = rules.tables.skill(id);
    if skill.threshold > 0 { rules.has(totals, id) } else { skill.is_reached(totals.get(skill.tree)) }
}
