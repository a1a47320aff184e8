//! Notices that the parameter tables have changed under a save.

use std::collections::HashMap;

use crate::config::{Adaptive, Config, HIGHEST_LEVEL, LOWEST_LEVEL, Policy};
use crate::number::Short;
use crate::params::Params;
use crate::skill::Skill;
use crate::why::Why;

/// The levels that are tried for the likest one, in each whole level.
const STEPS_PER_LEVEL: f64 = 20.0;

/// Moves the estimate to the level that is now most like the one that the player was at, and makes it uncertain again.
pub(crate) fn follow(skill: &mut Skill, old: &Config, new: &Config, rule: &Adaptive) -> Option<Why> {
    let mut levels = (LOWEST_LEVEL as i8..=HIGHEST_LEVEL as i8).map(f64::from);
    let tables_differ = levels.any(|level| Params::at(old, level) != Params::at(new, level));
    if new.policy != Policy::Adaptive || !rule.notice_patches || !(tables_differ || old.adaptive.slope != rule.slope) {
        return None;
    }
    let before = skill.base_level(rule);
    skill.reopen(if tables_differ { cautious_level(before, old, new) } else { before }, rule);
    let level = skill.base_level(rule);
    let text = format!(
        "The config's tables have changed: level {} is now most like level {}, and the estimate is reopened.",
        Short(before),
        Short(level),
    );
    Some(Why::new("skill.patch", text, &[("before", before), ("base_level", level), ("variance", skill.variance)]))
}

/// The changed tables may be the only ones that matter, or all may matter alike. Where that makes a difference, the
/// level errs towards the easier.
fn cautious_level(level: f64, old: &Config, new: &Config) -> f64 {
    let [by_all, by_changed] = [false, true].map(|only_changed| likest_level(level, old, new, only_changed));
    by_all.min(by_all.midpoint(by_changed))
}

/// Each parameter's difference counts as a share of its old range. Of equally like levels, the nearest wins.
fn likest_level(level: f64, old: &Config, new: &Config, only_changed: bool) -> f64 {
    let new_tables: HashMap<_, _> = new.parameters().collect();
    let mut pairs = Vec::new();
    for (name, table) in old.parameters() {
        let range = table.at(HIGHEST_LEVEL).as_f64() - table.at(LOWEST_LEVEL).as_f64();
        if let Some(new_table) =
            new_tables.get(name).filter(|new_table| range.is_normal() && !(only_changed && **new_table == table))
        {
            pairs.push((table.at(level).as_f64(), range, new_table));
        }
    }
    let unlikeness = |candidate: f64| {
        let gaps = pairs.iter().map(|(value, range, table)| (table.at(candidate).as_f64() - value) / range);
        (gaps.map(|gap| gap * gap).sum::<f64>(), (candidate - level).abs())
    };
    let steps = (LOWEST_LEVEL * STEPS_PER_LEVEL) as i32..=(HIGHEST_LEVEL * STEPS_PER_LEVEL) as i32;
    let candidates = steps.map(|step| f64::from(step) / STEPS_PER_LEVEL);
    candidates.fold(level, |best, candidate| if unlikeness(candidate) < unlikeness(best) { candidate } else { best })
}
